CYPHER 5
// Every model, the newest first. One without `trained` is half written.
MATCH (model:Model)
RETURN model {.*, trained: model.trained.epochMillis} AS model ORDER BY model.id DESC
