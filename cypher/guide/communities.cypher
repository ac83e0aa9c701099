CYPHER 5
// The communities with the most reviews. The largest would be those of the many games
// that hardly anyone has.
WITH COLLECT {
  MATCH (community:Community {by: 'graphrec'})<-[:IN_COMMUNITY]-(game)
  WITH community, sum(COUNT { (game)<-[:REVIEWED]-() }) AS reviews
  RETURN community ORDER BY reviews DESC, community.id LIMIT 10
} AS communities
UNWIND [community IN communities | community {.name, .games, best: COLLECT {
  MATCH (community)<-[:IN_COMMUNITY]-(game) WHERE game.hidden IS NULL
  RETURN coalesce(game.title, game.id)
  ORDER BY COUNT { (game)<-[:REVIEWED]-() } DESC, game.id LIMIT 1
}[0]}] + CASE
  WHEN communities = [] THEN {name: 'There are none yet. Run: graphrec browser'}
  ELSE {picture: communities}
END AS row
RETURN row.name AS name, row.games AS games, row.best AS most_reviewed,
       row.picture AS picture
