CYPHER 5
// Add or change games, and give each exactly these keywords.
// Parameters: rows of {id, details, links}, where links are of {key, kinds, position,
// weight}; blank_link (a null for each of a link's own properties).
UNWIND $rows AS row
MERGE (game:Game {id: row.id})
SET game += row.details
WITH game, row
CALL (game, row) {
  // A link without `kinds` was made by hand. It stays, unless it is about to be remade.
  MATCH (game)-[old:HAS_KEYWORD]->(keyword:Keyword)
  WHERE old.kinds IS NOT NULL OR keyword.key IN [link IN row.links | link.key]
  // If the link has added properties, they wait on a GRAPHREC_FORMER relationship.
  FOREACH (_ IN CASE WHEN any(name IN keys(old) WHERE NOT name IN keys($blank_link))
                     THEN [1] ELSE [] END |
    CREATE (game)-[added:GRAPHREC_FORMER]->(keyword)
    SET added = properties(old), added += $blank_link)
  DELETE old
}
UNWIND row.links AS link
MATCH (keyword:Keyword {key: link.key}) USING INDEX SEEK keyword:Keyword(key)
CREATE (game)-[:HAS_KEYWORD {
  kinds: link.kinds, position: link.position, taste_weight: link.weight
}]->(keyword)
