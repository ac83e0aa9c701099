CYPHER 5
// Those of the given keywords that exist. Each comes with its number of games, the
// catalogue's, and whether the active model's index has it as a facet.
// Parameters: keys.
WITH COLLECT {
  MATCH (store:Graphrec), (model:Model)
  WHERE model.id = store.model AND model.index STARTS WITH 'graphrec_model_'
  RETURN model.facets
}[0] AS facets
MATCH (keyword:Keyword) WHERE keyword.key IN $keys
RETURN keyword.key AS key, keyword.name AS name, keyword.kind AS kind,
       COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games,
       COUNT { (:Game) } AS catalogue_size,
       coalesce(keyword.key IN facets, false) AS is_facet
