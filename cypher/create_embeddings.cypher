CYPHER 5
// Add games to a model. Parameters: model (its id), label, and rows of {game, source, target, values}.
UNWIND $rows AS row
MATCH (game:Game {id: row.game}) USING INDEX SEEK game:Game(id)
CREATE (e:Embedding:$($label) {model: $model})-[:OF]->(game)
SET e += row.values
WITH e, row
CALL db.create.setNodeVectorProperty(e, 'target', row.target)
WITH e, row WHERE row.source IS NOT NULL
CALL db.create.setNodeVectorProperty(e, 'source', row.source)
