CYPHER 5
// For each topic, the best-known products that have its word in their title or their
// description, or that have one of its keywords. Each series among them gives one
// vote, which is the keywords of its best-known game.
// Parameters: kinds, limit, and topics of {query, prefix, pattern, keywords}. The word
// is given as a Lucene query, as what all its forms begin with, and as a regular
// expression for a text that has it.
WITH COLLECT {
  MATCH (game:Game) WHERE game.description IS :: STRING NOT NULL
  WITH game, toLower(game.description) AS text
  UNWIND $topics AS topic
  WITH * WHERE text CONTAINS topic.prefix AND text =~ topic.pattern
  RETURN {query: topic.query, game: game}
} AS described
UNWIND $topics AS topic
CALL (topic, described) {
  CALL (topic, described) {
    CALL db.index.fulltext.queryNodes('graphrec_game_words', topic.query) YIELD node
    RETURN node AS game, 'title' AS place
    UNION ALL
    UNWIND [mention IN described WHERE mention.query = topic.query] AS mention
    RETURN mention.game AS game, 'description' AS place
    UNION ALL
    UNWIND topic.keywords AS key
    MATCH (keyword:Keyword {key: key}) USING INDEX SEEK keyword:Keyword(key)
    MATCH (keyword)<-[:HAS_KEYWORD]-(game)
    RETURN game, 'keywords' AS place
  }
  WITH game, collect(place) AS places
  WHERE coalesce(game.product_kind, 'game') IN $kinds AND game.hidden IS NULL
  WITH *, COUNT { (game)<-[:REVIEWED]-() } AS reviews
  ORDER BY log(1 + reviews) + coalesce(game.catalogue_quality, 0) DESC, game.id
  LIMIT $limit
  RETURN collect(game) AS games,
    collect(CASE WHEN 'title' IN places THEN game.id END) AS in_title,
    collect(CASE WHEN 'description' IN places THEN game.id END) AS in_description,
    collect(CASE WHEN 'title' IN places AND reviews >= 5 THEN game.id END)
      AS well_known
}
RETURN in_title, in_description, well_known, COLLECT {
  UNWIND games AS game
  WITH coalesce(game.series_key, game.work, game) AS series, collect(game)[0] AS game
  RETURN [(game)-[link:HAS_KEYWORD]->(keyword) WHERE link.taste_weight > 0
          | keyword.key]
} AS votes
