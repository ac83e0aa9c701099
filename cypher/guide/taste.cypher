CYPHER 5
// A user's taste: their newest games, and the keywords that best set those apart.
// Parameters: as for pick_user.cypher.
// graphrec/report/browser.py fills in PICK.
CALL () { PICK(user) }
WITH user, COLLECT {
  MATCH path = (user)-[review:REVIEWED]->()
  RETURN path ORDER BY review.order DESC LIMIT 7
} AS reviews
WITH user, reviews, [review IN reviews | last(nodes(review))] AS games
WITH user, reviews, games, COLLECT {
  UNWIND games AS game
  MATCH path = (game)-[:HAS_KEYWORD]->(keyword)
  WITH keyword, collect(path) AS paths,
       toFloat(COUNT { (:Game) }) / COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS rarity
  RETURN paths ORDER BY (size(paths) - 0.7) * log(rarity) DESC, keyword.key LIMIT 3
} AS keywords
UNWIND [game IN games | game {.id, .title}] + CASE
  WHEN user IS NULL THEN {title: 'There is no such user.'}
  ELSE {picture: [user, reviews, keywords]}
END AS row
RETURN row.id AS id, row.title AS game, row.picture AS picture
