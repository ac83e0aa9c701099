CYPHER 5
// Where games are, which is far quicker to go to than their ids. Parameters: games (ids).
UNWIND $games AS id
MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
RETURN collect(id) AS ids, collect(elementId(game)) AS nodes
