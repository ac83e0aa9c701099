CYPHER 5
// Every relationship, in one row for each node that some start from.
MATCH (start)-[link]->(end)
RETURN elementId(start) AS start,
       collect([type(link), elementId(end), properties(link)]) AS links
