CYPHER 5
// Games, each as one list: its id, its details, and its keywords of each kind in order.
// Parameters: games (ids, or null for all), details (properties), kinds (of keyword).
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
  RETURN {name: keyword.name, kinds: link.kinds} ORDER BY link.position, keyword.key
} AS links
RETURN [game.id]
  + [detail IN $details | game[detail]]
  + [kind IN $kinds | [link IN links WHERE kind IN link.kinds | link.name]] AS row
