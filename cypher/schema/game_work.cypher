CYPHER 5
// The listings of a work.
CREATE INDEX graphrec_game_work IF NOT EXISTS FOR (game:Game) ON (game.work)
