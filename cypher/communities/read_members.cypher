CYPHER 5
// A community's most reviewed games, one listing of each work and none that is hidden.
// Parameters: community (its id), top.
MATCH (:Community {id: $community, by: 'graphrec'})<-[:IN_COMMUNITY]-(game)
WHERE game.hidden IS NULL
WITH game, COUNT { (game)<-[:REVIEWED]-() } AS reviews ORDER BY reviews DESC, game.id
WITH coalesce(game.work, game) AS work, collect(game)[0] AS game,
     max(reviews) AS reviews
RETURN game.id, game.title, reviews, false AS hidden
ORDER BY reviews DESC, game.id LIMIT $top
