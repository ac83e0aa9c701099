CYPHER 5
// Add new users with their reviews in order. Parameters: users (ids); games (element ids); game (a place in games),
// rating, liked, hours and at, each null or with an entry for every review; and bounds, where each user's reviews lie.
WITH COLLECT { UNWIND $games AS id OPTIONAL MATCH (game) WHERE elementId(game) = id RETURN game } AS games
UNWIND range(0, size($users) - 1) AS u
CREATE (user:User {id: $users[u]})
WITH games, user, $bounds[u] AS first, $bounds[u + 1] AS end
UNWIND range(first, end - 1) AS i
WITH user, i, i - first AS order, games[$game[i]] AS game
CREATE (user)-[:REVIEWED {order: order, rating: $rating[i], liked: $liked[i], hours: $hours[i],
                          at: CASE WHEN $at[i] IS NOT NULL THEN datetime({epochMillis: $at[i]}) END}]->(game)
