CYPHER 5
// Move properties that were added by hand back onto their reviews and keyword links,
// where those exist again. They have waited on a GRAPHREC_FORMER relationship.
MATCH (start)-[added:GRAPHREC_FORMER]->(end)
CALL (start, added, end) {
  MATCH (start)-[link:REVIEWED|HAS_KEYWORD]->(end)
  WITH link LIMIT 1
  SET link += properties(added)
  DELETE added
} IN TRANSACTIONS OF 2000 ROWS
