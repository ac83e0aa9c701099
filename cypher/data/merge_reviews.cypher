CYPHER 5
// Add or change reviews of known users.
// Parameters: those of create_reviews.cypher, and each review's order.
UNWIND range(0, size($users) - 1) AS u
MATCH (user:User {id: $users[u]}) USING INDEX SEEK user:User(id)
UNWIND range($bounds[u], $bounds[u + 1] - 1) AS i
MATCH (game) WHERE elementId(game) = $games[$game[i]]
MERGE (user)-[review:REVIEWED]->(game)
SET review += {
  order: $order[i], rating: $rating[i], liked: $liked[i], hours: $hours[i],
  at: CASE WHEN $at[i] IS NOT NULL THEN datetime({epochMillis: $at[i]}) END
}
