CYPHER 5
// One row, with a list for each game: its id and title, what was derived for it from
// the whole catalogue, and whether it is hidden.
// Parameters: derived (properties).
MATCH (game:Game)
RETURN collect([game.id, game.title]
  + [name IN $derived | game[name]]
  + [game.hidden IS NOT NULL]) AS rows
