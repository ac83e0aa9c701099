CYPHER 5
// Every model, the newest first. Its index tells it from other people's nodes of that label.
// One without `trained` is half written, or was damaged by hand.
MATCH (model:Model) WHERE model.index STARTS WITH 'graphrec_model_' AND model.id IS :: INTEGER NOT NULL
WITH model, model.trained IS :: ZONED DATETIME NOT NULL
  AND [model.games, model.reviews, model.review_changes, model.game_changes] IS :: LIST<INTEGER NOT NULL> AS whole
RETURN model {.*, trained: CASE WHEN whole THEN model.trained.epochMillis END} AS model ORDER BY model.id DESC
