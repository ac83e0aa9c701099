CYPHER 5
// A game's neighbourhood: similar games two steps out, its community and its rarest
// keywords.
// Parameters: game.
MATCH (game:Game {id: $game})
RETURN game,
  COLLECT { MATCH path = (game)-[:SIMILAR*1..2]->() RETURN path LIMIT 20 } AS similar,
  COLLECT { MATCH path = (game)-[:IN_COMMUNITY]->() RETURN path } AS community,
  COLLECT {
    MATCH path = (game)-[:HAS_KEYWORD]->(keyword)
    RETURN path ORDER BY COUNT { (keyword)<-[:HAS_KEYWORD]-() } LIMIT 2
  } AS keywords
