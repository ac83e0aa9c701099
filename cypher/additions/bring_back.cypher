CYPHER 5
// Make nodes that were set aside users or games again. LABEL is replaced by User or
// Game.
// Parameters: nodes (element ids).
UNWIND $nodes AS element
MATCH (node) WHERE elementId(node) = element
REMOVE node:GraphrecFormerLABEL
SET node:LABEL
