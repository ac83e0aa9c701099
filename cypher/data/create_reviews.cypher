CYPHER 5
// Add new users with their reviews in order. Parameters:
//   users                     their ids
//   bounds                    user u's reviews go from bounds[u] to bounds[u + 1] - 1
//   games                     the element ids of the reviewed games
//   game                      for each review, a position in `games`
//   rating, liked, hours, at  a value for each review, or null if none has one
WITH COLLECT {
  UNWIND $games AS id
  OPTIONAL MATCH (game) WHERE elementId(game) = id
  RETURN game
} AS games
UNWIND range(0, size($users) - 1) AS u
CREATE (user:User {id: $users[u]})
WITH games, user, $bounds[u] AS first, $bounds[u + 1] AS end
UNWIND range(first, end - 1) AS i
WITH user, i, i - first AS order, games[$game[i]] AS game
CREATE (user)-[:REVIEWED {
  order: order, rating: $rating[i], liked: $liked[i], hours: $hours[i],
  at: CASE WHEN $at[i] IS NOT NULL THEN datetime({epochMillis: $at[i]}) END
}]->(game)
