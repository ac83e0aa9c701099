CYPHER 5
// Mark a model as whole or, before it is deleted, as not.
// Parameters: model (its id), trained (milliseconds or null).
MATCH (model:Model {id: $model}) WHERE model.index STARTS WITH 'graphrec_model_'
SET model.trained =
  CASE WHEN $trained IS NOT NULL THEN datetime({epochMillis: $trained}) END
