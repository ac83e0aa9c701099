CYPHER 5
// The add-ons of a work.
CREATE INDEX graphrec_game_base_work IF NOT EXISTS FOR (game:Game) ON (game.base_work)
