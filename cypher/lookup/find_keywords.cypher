CYPHER 5
// Those of some keywords that exist, how many games have each out of how many, and whether it is a facet
// of the active model. Parameters: keys.
WITH COLLECT {
  MATCH (store:Graphrec), (model:Model) WHERE model.id = store.model AND model.index STARTS WITH 'graphrec_model_'
  RETURN model.facets
}[0] AS facets
MATCH (keyword:Keyword) WHERE keyword.key IN $keys
RETURN keyword.key AS key, keyword.name AS name, keyword.kind AS kind,
       COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games, COUNT { (:Game) } AS catalogue,
       coalesce(keyword.key IN facets, false) AS is_facet
