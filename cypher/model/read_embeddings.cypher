CYPHER 5
// Those of a model's games that still exist, in the order of their keys.
// Parameters: first and last (keys).
MATCH (e:Embedding)-[:OF]->(game:Game) USING INDEX SEEK e:Embedding(key)
WHERE $first <= e.key <= $last AND game.id IS :: STRING NOT NULL
WITH game, e ORDER BY e.key
RETURN collect(game.id) AS games, collect(properties(e)) AS embeddings
