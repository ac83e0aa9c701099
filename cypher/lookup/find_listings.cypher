CYPHER 5
// What each name can mean: the game with that id, and all listings of the work so
// titled, the most reviewed first.
// Parameters: names of {text, plain} (as typed, and as a plain title).
UNWIND $names AS name
OPTIONAL MATCH (exact:Game {id: name.text}) USING INDEX SEEK exact:Game(id)
CALL (name) {
  MATCH (titled:Game {plain_title: name.plain})
  USING INDEX SEEK titled:Game(plain_title)
  WITH DISTINCT titled.work AS work
  MATCH (game:Game {work: work}) USING INDEX SEEK game:Game(work)
  WITH game, COUNT { (game)<-[:REVIEWED]-() } AS reviews
  // A longer title than the work's names an edition, whose listings come first. A
  // shorter one ("Skyrim") is just another name for the work.
  ORDER BY game.plain_title = name.plain
    OR game.plain_title = game.work AND size(name.plain) <= size(game.work) DESC,
    reviews DESC, game.id
  RETURN collect([game.id, game.title, reviews, game.hidden IS NOT NULL]) AS work
}
RETURN CASE WHEN exact IS NOT NULL THEN [
  exact.id, exact.title, COUNT { (exact)<-[:REVIEWED]-() }, exact.hidden IS NOT NULL
] END AS by_id, work
