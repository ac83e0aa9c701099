CYPHER 5
// Leave nothing of hidden games but that they are hidden, which outlasts a replaced catalogue.
MATCH (game:Game) WHERE game.hidden IS NOT NULL
SET game = {id: game.id, hidden: true}
