CYPHER 5
// What the database holds: the store's own node, if it has one, its locks, its whole models and the counts.
OPTIONAL MATCH (store:Graphrec)
RETURN properties(store) AS store, EXISTS { () } AS occupied, COUNT { (:GraphrecLock) } AS locks,
       COLLECT {
         MATCH (model:Model) WHERE model.index STARTS WITH 'graphrec_model_'
           AND model.trained IS :: ZONED DATETIME NOT NULL
           AND [model.games, model.reviews, model.review_changes, model.game_changes] IS :: LIST<INTEGER NOT NULL>
         RETURN model.id
       } AS whole,
       COUNT { (:User) } AS users, COUNT { (:Game) } AS games,
       COUNT { ()-[:REVIEWED]->() } AS reviews, COUNT { (:Keyword) } AS keywords,
       COUNT { (:GraphrecFormerUser) } + COUNT { (:GraphrecFormerGame) }
         + COUNT { ()-[:GRAPHREC_FORMER]->() } AS set_aside
