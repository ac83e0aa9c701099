CYPHER 5
// Remove the keywords that nothing has any more.
MATCH (keyword:Keyword) WHERE NOT EXISTS { (keyword)--() }
DELETE keyword
