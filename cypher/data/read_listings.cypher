CYPHER 5
// Every game as one list: its id and title, what was derived for it from the whole
// catalogue, and whether it is hidden.
// Parameters: derived (properties).
MATCH (game:Game)
RETURN [game.id, game.title]
  + [name IN $derived | game[name]]
  + [game.hidden IS NOT NULL] AS row
