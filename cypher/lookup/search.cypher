CYPHER 5
// The games that a typed name may mean: those with it as their id or plain title, and
// of each query's hits the best matches and the best known. Fame counts the store's
// reviews, and a share of the ratings that the catalogue knows of.
// Parameters: text, plain (its plain title, or null), queries of {lucene, pattern}
// (for the title's words; the regular expression may be null), most_hits, keep,
// rating_weight.
CALL () {
  UNWIND $queries AS query
  CALL (query) {
    CALL db.index.fulltext.queryNodes(
      'graphrec_game_words', query.lucene, {limit: $most_hits}
    ) YIELD node
    WHERE query.pattern IS NULL OR node.words =~ query.pattern
    RETURN collect(node) AS hits
  }
  UNWIND hits[..$keep / 2] + COLLECT {
    UNWIND hits AS hit
    RETURN hit
    ORDER BY COUNT { (hit)<-[:REVIEWED]-() } + $rating_weight * coalesce(
      toFloatOrNull(hit.positive_ratings), toFloatOrNull(hit.rating_count), 0
    ) DESC, hit.id
    LIMIT $keep
  } AS game
  RETURN game
  UNION
  MATCH (game:Game {id: $text}) USING INDEX SEEK game:Game(id)
  RETURN game
  UNION
  MATCH (game:Game {plain_title: $plain}) USING INDEX SEEK game:Game(plain_title)
  RETURN game
}
WITH game, COUNT { (game)<-[:REVIEWED]-() } AS reviews ORDER BY reviews DESC, game.id
WITH coalesce(game.work, game) AS work, sum(reviews + $rating_weight * coalesce(
  toFloatOrNull(game.positive_ratings), toFloatOrNull(game.rating_count), 0
)) AS fame, collect([
  game.id, game.title, reviews, game.hidden IS NOT NULL, game.plain_title,
  coalesce(game.product_kind, 'game') = 'game'
]) AS listings
RETURN collect([fame, listings]) AS works
