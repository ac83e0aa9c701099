CYPHER 5
// Note on each model which games it has not seen. No list or index of its own would ever lead to them.
MATCH (model:Model) WHERE model.index STARTS WITH 'graphrec_model_'
WITH model, model.id AS id
SET model.unseen_games = COLLECT {
  MATCH (game:Game) WHERE game.id IS :: STRING NOT NULL
    AND NOT EXISTS { (game)<-[:OF]-(embedding) WHERE embedding.model = id }
  RETURN game.id
}
