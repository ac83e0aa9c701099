CYPHER 5
// The largest communities, each with its most reviewed games.
MATCH (community:Community {by: 'graphrec'})
WITH community ORDER BY community.id LIMIT 6
RETURN community.name AS name, community.games AS games, community, COLLECT {
  MATCH path = (community)<-[:IN_COMMUNITY]-(game) WHERE game.hidden IS NULL
  RETURN path ORDER BY COUNT { (game)<-[:REVIEWED]-() } DESC, game.id LIMIT 2
} AS best
