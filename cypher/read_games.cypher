CYPHER 5
// Games with their details and their keywords of each kind, in order. Parameters: games (ids, or null for all).
CALL () {
  UNWIND $games AS id
  MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
  RETURN game
  UNION ALL
  WITH 1 AS all WHERE $games IS NULL
  CALL () { MATCH (game:Game) RETURN game }
  RETURN game
}
WITH game, COLLECT {
  MATCH (game)-[link:HAS_KEYWORD]->(keyword)
  RETURN [keyword.name, link.kinds] ORDER BY link.position, keyword.key
} AS links
RETURN game.id AS id, game.title AS title, game.description AS description, game.url AS url, game.image AS image,
       game.price AS price, game.year AS year, game.edition_of AS edition_of, game.add_on_of AS add_on_of,
       game.stated_kind AS stated_kind, game.positive_ratings AS positive_ratings,
       game.negative_ratings AS negative_ratings, game.rating_count AS rating_count,
       game.average_rating AS average_rating, game.sentiment AS sentiment,
       [link IN links WHERE 'category' IN link[1] | link[0]] AS category,
       [link IN links WHERE 'tag' IN link[1] | link[0]] AS tag,
       [link IN links WHERE 'maker' IN link[1] | link[0]] AS maker
