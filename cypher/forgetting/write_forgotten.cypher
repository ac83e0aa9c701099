CYPHER 5
// Record forgotten users, replacing any earlier record of them.
// Parameters: rows of {hash, at, ahead}.
WITH [row IN $rows | row.hash] AS hashes
CALL (hashes) {
  MATCH (old:GraphrecForgotten) WHERE old.hash IN hashes
  DETACH DELETE old
}
UNWIND $rows AS row
CREATE (:GraphrecForgotten {
  hash: row.hash, at: datetime({epochMillis: row.at}), ahead: row.ahead
})
