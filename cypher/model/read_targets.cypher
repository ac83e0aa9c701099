CYPHER 5
// The indexed vectors of some games, in the order given.
// Parameters: games (ids), model (its id).
MATCH (model:Model {id: $model}) WHERE model.index STARTS WITH 'graphrec_model_'
RETURN model.dimensions AS dimensions,
       [id IN $games | COLLECT {
         MATCH (:Game {id: id})<-[:OF]-(e) WHERE e.model = $model
         RETURN coalesce(e.target, e.extra_target)
       }[0]] AS targets
