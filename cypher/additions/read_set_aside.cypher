CYPHER 5
// The users or the games that are set aside. LABEL is replaced by User or Game.
MATCH (node:GraphrecFormerLABEL)
WHERE node.id IS :: STRING NOT NULL AND NOT EXISTS { (:LABEL {id: node.id}) }
RETURN node.id AS id, elementId(node) AS node
