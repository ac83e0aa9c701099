CYPHER 5
// Every game with what decides its work, and whether it is hidden.
MATCH (game:Game)
RETURN game.id AS id, game.title AS title, game.edition_of AS edition_of, game.work AS work,
       game.hidden IS NOT NULL AS hidden
