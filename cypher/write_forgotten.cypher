CYPHER 5
// Remember that users are forgotten. Parameters: rows of {hash, at}.
UNWIND $rows AS row
MERGE (gone:GraphrecForgotten {hash: row.hash})
SET gone.at = datetime({epochMillis: row.at})
