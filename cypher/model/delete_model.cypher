CYPHER 5
// Remove a model whose embeddings are gone. Parameters: model (its id).
MATCH (model:Model {id: $model}) WHERE model.index STARTS WITH 'graphrec_model_'
DETACH DELETE model
