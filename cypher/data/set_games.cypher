CYPHER 5
// Set properties of games that exist. Parameters: rows of {id, ...}.
UNWIND $rows AS row
MATCH (game:Game {id: row.id}) USING INDEX SEEK game:Game(id)
SET game += row
