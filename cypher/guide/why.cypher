CYPHER 5
// Why a user's first recommendation fits: paths to it through similar games, keywords
// and other players.
// Parameters: user.
// RANK(ask) stands for recommend.cypher with that $ask.
CALL () { RANK({user: $user}) }
WITH game, title, parts ORDER BY score DESC, game LIMIT 1
MATCH (user:User {id: $user}), (found:Game {id: game})
WITH *, COLLECT {
  MATCH (user)-[review:REVIEWED]->(own)
  RETURN own ORDER BY review.order DESC LIMIT 5
} AS newest
RETURN title, parts, found,
  COLLECT {
    MATCH path = (user)-[:REVIEWED]->()-[:SIMILAR]-(found)
    RETURN path LIMIT 4
  } AS similar,
  COLLECT {
    UNWIND newest AS own
    MATCH path = (user)-[:REVIEWED]->(own)
                 -[:HAS_KEYWORD]->(keyword)<-[:HAS_KEYWORD]-(found)
    RETURN path ORDER BY COUNT { (keyword)<-[:HAS_KEYWORD]-() } LIMIT 4
  } AS keywords,
  COLLECT {
    UNWIND newest AS own
    MATCH path = (user)-[:REVIEWED]->(own)<-[:REVIEWED]-(other)-[:REVIEWED]->(found)
    RETURN path ORDER BY COUNT { (other)-[:REVIEWED]->() } LIMIT 3
  } AS players
