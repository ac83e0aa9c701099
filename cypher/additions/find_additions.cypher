CYPHER 5
// The users, games and keywords that have a label, a property or a relationship that
// graphrec did not write, or a property on one of graphrec's relationships.
// Parameters: own (graphrec's properties by label and type).
CALL () {
  MATCH (node:User|Game|Keyword)
  WHERE size(labels(node)) > 1
    OR any(name IN keys(node) WHERE NOT name IN $own[labels(node)[0]])
  RETURN node
  UNION
  MATCH (start)-[link]->(end)
  WHERE CASE type(link)
    WHEN 'REVIEWED' THEN NOT (start:User AND end:Game)
      OR any(name IN keys(link) WHERE NOT name IN $own.REVIEWED)
    WHEN 'HAS_KEYWORD' THEN NOT (start:Game AND end:Keyword AND link.kinds IS NOT NULL)
      OR any(name IN keys(link) WHERE NOT name IN $own.HAS_KEYWORD)
    WHEN 'OF' THEN NOT (start:Embedding AND start.model IS NOT NULL)
    WHEN 'SIMILAR' THEN coalesce(link.by <> 'graphrec', true)
    WHEN 'IN_COMMUNITY' THEN coalesce(end.by <> 'graphrec', true)
    ELSE true END
  UNWIND [start, end] AS node
  WITH node WHERE node:User OR node:Game OR node:Keyword
  RETURN node
}
RETURN elementId(node) AS node
