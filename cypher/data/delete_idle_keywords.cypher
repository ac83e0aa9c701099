CYPHER 5
// Remove the keywords that no game has any more, unless someone has given them a label,
// a property or a relationship.
MATCH (keyword:Keyword) WHERE NOT EXISTS { (keyword)--() }
  AND keyword.key IS NOT NULL AND size(labels(keyword)) = 1
  AND all(name IN keys(keyword) WHERE name IN ['key', 'name', 'kind'])
DELETE keyword
