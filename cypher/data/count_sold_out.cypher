CYPHER 5
// Note how many games are sold out, so that a search for candidates can allow for them.
MATCH (store:Graphrec)
SET store.sold_out = COUNT { MATCH (game:Game) WHERE game.sold_out IS NOT NULL }
