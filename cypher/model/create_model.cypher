CYPHER 5
// Begin a model. It is whole once it has `trained`. Parameters: model (its properties).
MATCH (store:Graphrec)
SET store.models =
  CASE WHEN store.models < $model.id THEN $model.id ELSE store.models END
CREATE (:Model $model)
