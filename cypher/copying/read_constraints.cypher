CYPHER 5
// The statements that make the constraints.
SHOW CONSTRAINTS YIELD createStatement
