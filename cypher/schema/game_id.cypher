CYPHER 5
// Games by id.
CREATE CONSTRAINT graphrec_game_id IF NOT EXISTS
FOR (game:Game) REQUIRE game.id IS UNIQUE
