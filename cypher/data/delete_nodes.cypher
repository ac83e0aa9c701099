CYPHER 5
// Delete all nodes that have one of graphrec's labels. LABEL is replaced by it.
MATCH (node:LABEL)
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 2000 ROWS
