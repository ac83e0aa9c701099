CYPHER 5
// A keyword's best games.
// Parameters: as for pick_keyword.cypher.
// graphrec/report/browser.py fills in PICK and RANK.
CALL () { PICK(keyword) }
WITH keyword AS subject, keyword.key AS asked
CALL (subject, asked) {
  WITH * WHERE asked IS NOT NULL
  CALL (asked) { RANK(require: [[asked]], within: [asked], exact: true) }
  MATCH (found:Game {id: game})-[link:HAS_KEYWORD]->(subject)
  WITH found, score, link ORDER BY score DESC, found.id
  RETURN collect({game: found, score: round(score, 2), link: link}) AS entries
}
WITH subject, COLLECT {
  UNWIND range(1, size(entries)) AS rank
  WITH rank, entries[rank - 1] AS entry
  RETURN entry {.*, rank: rank}
} AS entries
UNWIND entries + CASE
  WHEN subject IS NULL THEN {note: 'There is no such keyword.'}
  ELSE {picture: [subject, entries]}
END AS row
RETURN row.rank AS rank, coalesce(row.note, row.game.title, row.game.id) AS game,
       row.score AS score, row.picture AS picture
