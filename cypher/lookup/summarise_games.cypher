CYPHER 5
// The title, description and keywords of each game that exists and is not hidden. The
// keywords are in the catalogue's order.
// Parameters: games (ids).
UNWIND $games AS id
MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
WHERE game.hidden IS NULL
RETURN game.id AS game, game.title AS title, game.description AS description,
  COLLECT {
    MATCH (game)-[link:HAS_KEYWORD]->(keyword:Keyword)
    WHERE keyword.name IS :: STRING NOT NULL
    RETURN [keyword.name, keyword.kind] ORDER BY link.position, keyword.key
  } AS keywords
