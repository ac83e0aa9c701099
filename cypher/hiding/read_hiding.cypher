CYPHER 5
// The ids and titles that the store was told to hide, if any.
MATCH (hiding:GraphrecHiding)
RETURN properties(hiding) AS hiding
