CYPHER 5
// Every keyword.
MATCH (keyword:Keyword) WHERE keyword.key IS :: STRING NOT NULL
RETURN keyword.key AS key, keyword.name AS name, keyword.kind AS kind
