CYPHER 5
// A user's newest reviews, and the keywords that best set their games apart.
// Parameters: user, top.
MATCH (user:User {id: $user})
CALL (user) {
  MATCH (user)-[review:REVIEWED]->(game:Game)
  WITH review, game ORDER BY review.order DESC LIMIT $top
  // Someone may have written a date or a local time by hand.
  WITH review, game, CASE WHEN review.at IS :: ZONED DATETIME THEN review.at
                          ELSE datetime(toString(review.at)) END AS at
  RETURN collect([
    game.id, game.title, review.rating, review.hours, at.epochMillis
  ]) AS history
}
CALL (user) {
  MATCH (user)-[:REVIEWED]->()-[:HAS_KEYWORD]->(keyword)
  WITH keyword, count(*) AS games
  // The weight is tf-idf, with the user's games as the document.
  WITH keyword, games, games * log(
    toFloat(COUNT { (:Game) }) / COUNT { (keyword)<-[:HAS_KEYWORD]-() }
  ) AS weight
  ORDER BY weight DESC, keyword.key LIMIT 10
  RETURN collect([keyword.name, games]) AS keywords
}
RETURN COUNT { (user)-[:REVIEWED]->() } AS reviews, history, keywords
