CYPHER 5
// Parameters: rows of [start's node id, end's node id, type, properties].
UNWIND $rows AS row
WITH row[0] AS start_id, row[1] AS end_id, row[2] AS type, row[3] AS properties
MATCH (start) WHERE id(start) = start_id
MATCH (end) WHERE id(end) = end_id
CREATE (start)-[link:$(type)]->(end)
SET link = properties
