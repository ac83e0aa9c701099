CYPHER 5
// Wait until an index can be used. Parameters: index.
CALL db.awaitIndex($index, 86400)
