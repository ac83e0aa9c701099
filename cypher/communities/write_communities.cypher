CYPHER 5
// Add or rename communities. `by` tells graphrec's own from any that you made.
// Parameters: rows (their properties).
UNWIND $rows AS row
MERGE (community:Community {id: row.id, by: 'graphrec'})
SET community += row
