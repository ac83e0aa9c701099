CYPHER 5
// The listings that each name means, the most reviewed first: the game with that id, or else all of the work so titled.
// Parameters: names of {text, plain} (as typed, and as a plain title).
UNWIND $names AS name
OPTIONAL MATCH (exact:Game {id: name.text}) USING INDEX SEEK exact:Game(id)
CALL (name, exact) {
  CALL (name, exact) {
    RETURN exact AS game
    UNION
    MATCH (titled:Game {plain_title: name.plain}) USING INDEX SEEK titled:Game(plain_title) WHERE exact IS NULL
    MATCH (game:Game {work: titled.work}) USING INDEX SEEK game:Game(work)
    RETURN game
  }
  WITH game, COUNT { (game)<-[:REVIEWED]-() } AS reviews WHERE game IS NOT NULL
  WITH game, reviews ORDER BY game.plain_title = name.plain DESC, reviews DESC, game.id
  RETURN collect([game.id, game.title, reviews, game.hidden IS NOT NULL]) AS listings
}
RETURN listings
