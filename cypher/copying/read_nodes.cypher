CYPHER 5
// Every node, and its id if it is a game.
MATCH (node)
RETURN elementId(node) AS element, labels(node) AS labels,
       properties(node) AS properties, CASE WHEN node:Game THEN node.id END AS game
