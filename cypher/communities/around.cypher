CYPHER 5
// The part of the graph around a user (their games, and those similar to them) or a
// game (its reviewers, and similar games two steps out).
// Parameters: user and game, of which one may be null.
RETURN COLLECT {
  MATCH (user:User {id: $user}) RETURN user.id AS id
  UNION
  MATCH (:Game {id: $game})<-[:REVIEWED]-(user) RETURN user.id AS id
} AS users, COLLECT {
  MATCH (:User {id: $user})-[:REVIEWED]->()-[:SIMILAR*0..1]->(game:Game)
  RETURN game.id AS id
  UNION
  MATCH (:Game {id: $game})-[:SIMILAR*0..2]->(game:Game) RETURN game.id AS id
} AS games
