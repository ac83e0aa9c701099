CYPHER 5
// Games by the words of their title.
CREATE FULLTEXT INDEX graphrec_game_words IF NOT EXISTS
FOR (game:Game) ON EACH [game.words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}}
