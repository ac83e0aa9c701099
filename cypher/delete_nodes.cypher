CYPHER 5
// Delete the nodes of one of graphrec's labels, but for hidden games. The word in capitals is replaced by the label.
MATCH (node:LABEL) WHERE NOT (node:Game AND node.hidden IS NOT NULL)
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 2000 ROWS
