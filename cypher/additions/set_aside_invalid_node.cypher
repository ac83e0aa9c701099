CYPHER 5
// Take graphrec's label and types of relationship off a node that it cannot use, and keep every property.
// Parameters: element (its element id), label, former (the label to give it).
MATCH (node) WHERE elementId(node) = $element
REMOVE node:$($label)
SET node:$($former)
WITH node
MATCH (node)-[link:REVIEWED|HAS_KEYWORD]-()
WITH DISTINCT link
WITH link, startNode(link) AS start, endNode(link) AS end
CREATE (start)-[kept:GRAPHREC_FORMER]->(end)
SET kept = properties(link)
DELETE link
