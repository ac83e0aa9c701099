CYPHER 5
// The games whose title matches a Lucene query or whose id is the text, grouped by
// work, the most reviewed listing first.
// Parameters: query, text, limit.
CALL () {
  CALL db.index.fulltext.queryNodes('graphrec_game_words', $query, {limit: $limit})
  YIELD node
  RETURN node AS game
  UNION
  MATCH (game:Game {id: $text})
  RETURN game
}
WITH game, COUNT { (game)<-[:REVIEWED]-() } AS reviews ORDER BY reviews DESC, game.id
WITH coalesce(game.work, game) AS work, collect([
  game.id, game.title, reviews, game.hidden IS NOT NULL, game.words
]) AS listings
RETURN collect(listings) AS works
