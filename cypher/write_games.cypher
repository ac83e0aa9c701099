CYPHER 5
// Add or change games, and give each exactly these keywords. Parameters: rows of {id, details, links: [{key, kinds}]}.
UNWIND $rows AS row
MERGE (game:Game {id: row.id})
SET game += row.details
WITH game, row
CALL (game, row) {
  // A link without `kinds` was made by hand, and stays unless it is about to be made again.
  MATCH (game)-[old:HAS_KEYWORD]->(keyword:Keyword)
  WHERE old.kinds IS NOT NULL OR keyword.key IN [link IN row.links | link.key]
  FOREACH (_ IN CASE WHEN any(name IN keys(old) WHERE name <> 'kinds') THEN [1] ELSE [] END |
    CREATE (game)-[added:GRAPHREC_FORMER]->(keyword)
    SET added = properties(old), added.kinds = null)
  DELETE old
}
UNWIND row.links AS link
MATCH (keyword:Keyword {key: link.key}) USING INDEX SEEK keyword:Keyword(key)
CREATE (game)-[:HAS_KEYWORD {kinds: link.kinds}]->(keyword)
