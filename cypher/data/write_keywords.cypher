CYPHER 5
// Add the keywords that are new. Parameters: rows of {key, name, kind}.
UNWIND $rows AS row
MERGE (keyword:Keyword {key: row.key})
ON CREATE SET keyword.name = row.name, keyword.kind = row.kind
