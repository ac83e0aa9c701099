CYPHER 5
// Add or change games, and give each exactly these keywords. Parameters: rows of {id, details, links: [{key, kinds}]}.
UNWIND $rows AS row
MERGE (game:Game {id: row.id})
SET game += row.details
WITH game, row
CALL (game) {
  MATCH (game)-[old:HAS_KEYWORD]->(:Keyword)
  DELETE old
}
UNWIND row.links AS link
MATCH (keyword:Keyword {key: link.key}) USING INDEX SEEK keyword:Keyword(key)
CREATE (game)-[:HAS_KEYWORD {kinds: link.kinds}]->(keyword)
