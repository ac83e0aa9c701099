CYPHER 5
// For an export, each game's number of reviews, its community and its similar games.
// Parameters: games (ids, or null for all).
CALL () {
  UNWIND $games AS id
  MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
  RETURN game
  UNION ALL
  WITH 1 AS all WHERE $games IS NULL
  CALL () { MATCH (game:Game) RETURN game }
  RETURN game
}
RETURN game.id AS id, COUNT { (game)<-[:REVIEWED]-() } AS reviews,
       game.hidden AS hidden,
       [(game)-[:IN_COMMUNITY]->(community {by: 'graphrec'}) | community.id][0]
         AS community,
       [(game)-[:SIMILAR {by: 'graphrec'}]->(other) | other.id] AS similar
