CYPHER 5
// Remove a model whose embeddings are gone. Parameters: model (its id).
MATCH (model:Model {id: $model})
DETACH DELETE model
