CYPHER 5
// Every keyword.
MATCH (keyword:Keyword)
RETURN keyword.key AS key, keyword.name AS name, keyword.kind AS kind
