CYPHER 5
// A model's games in the order of their keys. Parameters: first and last (keys).
MATCH (e:Embedding)-[:OF]->(game) USING INDEX SEEK e:Embedding(key) WHERE $first <= e.key <= $last
RETURN game.id AS game, e.source AS source, e.target AS target, e.prior AS prior, e.borrowed AS borrowed,
       e.keys AS keys, e.next AS next, e.together AS together, e.text AS text, e.followed AS followed
ORDER BY e.key
