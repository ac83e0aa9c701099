CYPHER 5
// Every model, whole or not, the newest first. The name of its index tells it from a
// Model node that is not graphrec's.
MATCH (model:Model)
WHERE model.index STARTS WITH 'graphrec_model_' AND model.id IS :: INTEGER NOT NULL
RETURN model {.*} AS model ORDER BY model.id DESC
