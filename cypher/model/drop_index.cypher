CYPHER 5
// Remove an index. Parameters: index.
DROP INDEX $index IF EXISTS
