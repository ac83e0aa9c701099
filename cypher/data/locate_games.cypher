CYPHER 5
// Games' element ids, by which they are found far faster than through the index.
// Parameters: games (ids).
UNWIND $games AS id
MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
RETURN collect(id) AS ids, collect(elementId(game)) AS nodes
