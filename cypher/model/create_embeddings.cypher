CYPHER 5
// Add an Embedding node for each of some games. `source` is a game's vector in a
// history, and `target` is its vector as a candidate, which is indexed.
// Parameters: model (its id), label, and rows of {game, source, target, indexed_as,
// values}, where indexed_as names the property for the target.
UNWIND $rows AS row
MATCH (game:Game {id: row.game}) USING INDEX SEEK game:Game(id)
CREATE (e:Embedding:$($label) {model: $model})-[:OF]->(game)
SET e += row.values
WITH e, row
CALL db.create.setNodeVectorProperty(e, row.indexed_as, row.target)
WITH e, row WHERE row.source IS NOT NULL
CALL db.create.setNodeVectorProperty(e, 'source', row.source)
