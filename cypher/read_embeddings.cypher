CYPHER 5
// Those of a model's games that still exist, in the order of their keys. Parameters: first and last (keys).
MATCH (e:Embedding)-[:OF]->(game:Game) USING INDEX SEEK e:Embedding(key)
WHERE $first <= e.key <= $last AND game.id IS :: STRING NOT NULL
RETURN e.key AS key, game.id AS game,
       e.source AS source, e.target AS target, e.prior AS prior, e.borrowed AS borrowed,
       e.keys AS keys, e.next AS next, e.together AS together, e.text AS text, e.followed AS followed
ORDER BY e.key
