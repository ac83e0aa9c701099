CYPHER 5
// Give blank nodes their labels and properties.
// Parameters: rows of [node id, labels, properties].
UNWIND $rows AS row
WITH row[0] AS id, row[1] AS labels, row[2] AS properties
MATCH (node) WHERE id(node) = id
SET node = properties, node:$(labels)
