CYPHER 5
// Note on each model the games that it was not trained on. They are nobody's neighbour
// and in no vector index, so they would otherwise never be candidates.
MATCH (model:Model) WHERE model.index STARTS WITH 'graphrec_model_'
WITH model, model.id AS id
SET model.unseen_games = COLLECT {
  MATCH (game:Game) WHERE game.id IS :: STRING NOT NULL
    AND NOT EXISTS { (game)<-[:OF]-(embedding) WHERE embedding.model = id }
  RETURN game.id
}
