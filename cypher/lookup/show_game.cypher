CYPHER 5
// A game's details, its keywords from rare to common, its other editions, and which
// listings of its work a user has.
// Parameters: game, user (or null).
MATCH (game:Game {id: $game})
OPTIONAL MATCH (user:User {id: $user})
WITH game, user, COLLECT {
  MATCH (other:Game {work: game.work}) USING INDEX SEEK other:Game(work)
  WHERE other <> game
  RETURN other ORDER BY COUNT { (other)<-[:REVIEWED]-() } DESC, other.id
} AS others
RETURN properties(game) AS properties,
  COLLECT {
    MATCH (game)-[:HAS_KEYWORD]->(keyword)
    WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games
    ORDER BY games, keyword.key
    RETURN [keyword.name, games]
  } AS keywords,
  [other IN others | [
    other.id, other.title, COUNT { (other)<-[:REVIEWED]-() }, other.hidden IS NOT NULL
  ]] AS editions,
  [listing IN [game] + others WHERE EXISTS { (user)-[:REVIEWED]->(listing) }
    | listing.id] AS reviewed
