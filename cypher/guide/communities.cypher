CYPHER 5
// The largest communities. The table names the most reviewed game of each.
WITH COLLECT {
  MATCH (community:Community {by: 'graphrec'})
  RETURN community ORDER BY community.id LIMIT 10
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
