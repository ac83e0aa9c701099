CYPHER 5
// Add or change reviews of known users. Parameters: rows of {user, game, order, rating, liked, hours, at}, all lists but
// the first. A list that is left out reads as nulls.
UNWIND $rows AS row
MATCH (user:User {id: row.user}) USING INDEX SEEK user:User(id)
UNWIND range(0, size(row.game) - 1) AS i
MATCH (game:Game {id: row.game[i]}) USING INDEX SEEK game:Game(id)
MERGE (user)-[review:REVIEWED]->(game)
SET review += {order: row.order[i], rating: row.rating[i], liked: row.liked[i], hours: row.hours[i],
               at: CASE WHEN row.at[i] IS NOT NULL THEN datetime({epochMillis: row.at[i]}) END}
