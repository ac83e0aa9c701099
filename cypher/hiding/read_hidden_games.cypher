CYPHER 5
// The ids of the games that are hidden.
MATCH (game:Game) WHERE game.hidden IS NOT NULL AND game.id IS :: STRING NOT NULL
RETURN collect(game.id) AS games
