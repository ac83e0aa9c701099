CYPHER 5
// Add new users with their reviews in order. Parameters: rows of {user, game, rating, liked, hours, at}, all lists but
// the first. A list that is left out reads as nulls.
UNWIND $rows AS row
CREATE (user:User {id: row.user})
WITH user, row.game AS games, row.rating AS rating, row.liked AS liked, row.hours AS hours, row.at AS at
UNWIND range(0, size(games) - 1) AS i
MATCH (game:Game {id: games[i]}) USING INDEX SEEK game:Game(id)
CREATE (user)-[:REVIEWED {order: i, rating: rating[i], liked: liked[i], hours: hours[i],
                          at: CASE WHEN at[i] IS NOT NULL THEN datetime({epochMillis: at[i]}) END}]->(game)
