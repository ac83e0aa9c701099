CYPHER 5
// Those of some keywords that exist, with how many games have each and how many there are. Parameters: keys.
MATCH (keyword:Keyword) WHERE keyword.key IN $keys
RETURN keyword.key AS key, keyword.name AS name, keyword.kind AS kind,
       COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games, COUNT { (:Game) } AS catalogue
