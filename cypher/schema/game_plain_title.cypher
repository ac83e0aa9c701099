CYPHER 5
// Games by their title without platform and edition.
CREATE INDEX graphrec_game_plain_title IF NOT EXISTS
FOR (game:Game) ON (game.plain_title)
