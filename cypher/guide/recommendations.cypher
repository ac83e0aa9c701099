CYPHER 5
// A user's recommendations, each with the game of theirs that its reason cites.
// Parameters: as for pick_user.cypher.
// graphrec/report/browser.py fills in PICK and RANK.
CALL () { PICK(user) }
WITH user AS asker, user.id AS asked
CALL (asker, asked) {
  WITH * WHERE asked IS NOT NULL
  CALL (asked) { RANK(user: asked) }
  MATCH (found:Game {id: game})
  WITH found, score, [own IN evidence WHERE own.citable | own.game][0] AS cited
  OPTIONAL MATCH (asker)-[review:REVIEWED]->(because:Game {id: cited})
  WITH * ORDER BY score DESC, found.id
  RETURN collect({
    game: found, score: round(score, 2), because: because,
    review: review, link: [(because)-[link:SIMILAR]-(found) | link][0]
  }) AS entries
}
WITH asker, COLLECT {
  UNWIND range(1, size(entries)) AS rank
  WITH rank, entries[rank - 1] AS entry
  RETURN entry {.*, rank: rank}
} AS entries
UNWIND entries + CASE
  WHEN asker IS NULL THEN {note: 'There is no such user.'}
  ELSE {picture: [asker, entries]}
END AS row
RETURN row.rank AS rank, coalesce(row.note, row.game.title, row.game.id) AS game,
       row.score AS score, coalesce(row.because.title, row.because.id) AS because,
       row.picture AS picture
