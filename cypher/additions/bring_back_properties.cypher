CYPHER 5
// Move added properties back onto the reviews and keyword links that they were on, where those exist again.
MATCH (start)-[added:GRAPHREC_FORMER]->(end)
CALL (start, added, end) {
  MATCH (start)-[link:REVIEWED|HAS_KEYWORD]->(end)
  WITH link LIMIT 1
  SET link += properties(added)
  DELETE added
} IN TRANSACTIONS OF 2000 ROWS
