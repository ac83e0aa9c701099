CYPHER 5
// Set properties of games that exist. Parameters: rows of {id, ...}.
UNWIND $rows AS row
MATCH (game:Game {id: row.id})
SET game += row
