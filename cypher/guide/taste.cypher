CYPHER 5
// A user's taste: their newest games, and the keywords that best set those apart.
// Parameters: user.
MATCH (user:User {id: $user})-[review:REVIEWED]->(game)
WITH user, review, game ORDER BY review.order DESC LIMIT 10
WITH user, collect(review) AS reviews, collect(game) AS games
RETURN user, reviews, games, COLLECT {
  UNWIND games AS game
  MATCH path = (game)-[:HAS_KEYWORD]->(keyword)
  WITH keyword, collect(path) AS paths,
       toFloat(COUNT { (:Game) }) / COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS rarity
  RETURN paths ORDER BY (size(paths) - 0.7) * log(rarity) DESC, keyword.key LIMIT 5
} AS keywords
