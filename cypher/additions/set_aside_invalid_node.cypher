CYPHER 5
// Set aside a node that graphrec cannot use. Its label and the types of its
// relationships change, and every property stays.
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
