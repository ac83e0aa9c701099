CYPHER 5
// Delete the nodes of one of graphrec's labels. The word in capitals is replaced by the label.
MATCH (node:LABEL)
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 2000 ROWS
