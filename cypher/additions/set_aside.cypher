CYPHER 5
// Set users and games aside: change their label, and remove all of graphrec's data but
// the id. Properties that were added to a review or a keyword link move to a
// GRAPHREC_FORMER relationship in its place.
// Parameters: nodes (element ids), own (graphrec's properties by label and type),
// blanks (the same, as maps to null).
UNWIND $nodes AS element
MATCH (node) WHERE elementId(node) = element AND (node:User OR node:Game)
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[link:REVIEWED|HAS_KEYWORD]-()
  WITH DISTINCT link
  WITH link, type(link) AS type, startNode(link) AS start, endNode(link) AS end
  WHERE (type = 'REVIEWED' AND start:User AND end:Game)
     OR (type = 'HAS_KEYWORD' AND start:Game AND end:Keyword AND link.kinds IS NOT NULL)
  // FOREACH over a list of one or none is how Cypher 5 writes "if".
  FOREACH (_ IN CASE WHEN any(name IN keys(link) WHERE NOT name IN $own[type])
                     THEN [1] ELSE [] END |
    CREATE (start)-[added:GRAPHREC_FORMER]->(end)
    SET added = properties(link), added += $blanks[type])
  DELETE link
}
FOREACH (user IN [node IN nodes WHERE node:User] |
  REMOVE user:User
  SET user:GraphrecFormerUser)
FOREACH (game IN [node IN nodes WHERE node:Game] |
  REMOVE game:Game
  SET game:GraphrecFormerGame, game += $blanks.Game)
