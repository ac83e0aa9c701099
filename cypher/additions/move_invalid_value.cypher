CYPHER 5
// Set properties of one node or relationship.
// Parameters: element (its element id), is_node, values.
CALL () {
  MATCH (node) WHERE $is_node AND elementId(node) = $element
  SET node += $values
}
MATCH ()-[link]->() WHERE NOT $is_node AND elementId(link) = $element
SET link += $values
