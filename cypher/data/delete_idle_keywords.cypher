CYPHER 5
// Remove the keywords that nothing has any more, unless someone has given them a label or a property.
MATCH (keyword:Keyword) WHERE NOT EXISTS { (keyword)--() }
  AND keyword.key IS NOT NULL AND size(labels(keyword)) = 1
  AND all(name IN keys(keyword) WHERE name IN ['key', 'name', 'kind'])
DELETE keyword
