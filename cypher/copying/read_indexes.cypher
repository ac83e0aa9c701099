CYPHER 5
// The statements that make the indexes, but for those that come with any database or
// with a constraint.
SHOW INDEXES YIELD type, owningConstraint, createStatement
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN createStatement
