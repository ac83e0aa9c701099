CYPHER 5
// What kind of product a game is. Unless its kind was stated, the active model can make
// it an add-on.
// Parameters: game.
MATCH (store:Graphrec), (game:Game {id: $game})
RETURN CASE
  WHEN game.stated_kind IS NULL AND game.base_work IS NOT NULL
    AND EXISTS { (game)<-[:OF]-(e) WHERE e.model = store.model AND e.add_on }
  THEN 'add-on'
  ELSE coalesce(game.product_kind, 'game')
END AS kind
