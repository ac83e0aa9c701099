CYPHER 5
// Games with their details and their keywords of each kind. Parameters: games (ids, or null for all).
CALL () {
  UNWIND $games AS id
  MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
  RETURN game
  UNION ALL
  WITH 1 AS all WHERE $games IS NULL
  CALL () { MATCH (game:Game) RETURN game }
  RETURN game
}
WITH game, [(game)-[link:HAS_KEYWORD]->(keyword) | [keyword.name, link.kinds]] AS links
RETURN game.id AS id, game.title AS title, game.description AS description, game.url AS url, game.image AS image,
       game.price AS price, game.year AS year, game.edition_of AS edition_of,
       [link IN links WHERE 'category' IN link[1] | link[0]] AS category,
       [link IN links WHERE 'tag' IN link[1] | link[0]] AS tag,
       [link IN links WHERE 'maker' IN link[1] | link[0]] AS maker
