CYPHER 5
// What a double-click adds, in place of Browser's own query. That takes the neighbours
// with the lowest internal ids, which never include a community. Here the types of
// relationship take turns, each with its most reviewed games first.
// Parameters: node and drawn (internal ids), limit.
MATCH (node) WHERE id(node) = $node
CALL (node) {
  MATCH path = (node)-[link]-(other)
  WHERE NOT id(other) IN $drawn AND NOT other:Embedding
    AND (other.hidden IS NULL OR link:REVIEWED)
  WITH other, type(link) AS type, path, startNode(link) = node AS isOutgoing,
       CASE WHEN other:Keyword THEN link.position END AS position
  ORDER BY isOutgoing DESC, position, COUNT { (other)<-[:REVIEWED]-() } DESC, id(other)
  // Two games can each be similar to the other, and should count once.
  WITH type, other, collect(path)[0] AS path
  RETURN type, collect(path) AS paths
}
UNWIND range(0, size(paths) - 1) AS turn
RETURN paths[turn] AS path, COUNT { (node)--() } AS allNeighboursCount
ORDER BY turn, type LIMIT $limit
