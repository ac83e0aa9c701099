CYPHER 5
// What the database holds: the store's own node if there is one, whether there is any
// node at all, what tells whether each model is whole, and the counts.
OPTIONAL MATCH (store:Graphrec)
RETURN properties(store) AS store,
  EXISTS { () } AS occupied,
  COLLECT {
    MATCH (model:Model) WHERE model.index STARTS WITH 'graphrec_model_'
    RETURN model {.id, .trained, .games, .reviews, .review_changes, .game_changes}
  } AS models,
  {
    users: COUNT { (:User) },
    games: COUNT { (:Game) },
    reviews: COUNT { ()-[:REVIEWED]->() },
    keywords: COUNT { (:Keyword) },
    locks: COUNT { (:GraphrecLock) },
    set_aside: COUNT { (:GraphrecFormerUser) } + COUNT { (:GraphrecFormerGame) }
      + COUNT { ()-[:GRAPHREC_FORMER]->() }
  } AS counts
