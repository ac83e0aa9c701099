CYPHER 5
// Why a user's first recommendation fits: the parts of its score, and paths to it
// through similar games, keywords and other players.
// Parameters: as for pick_user.cypher.
// graphrec/report/browser.py fills in PICK and RANK.
CALL () { PICK(user) }
WITH user AS asker, user.id AS asked
CALL (asked) {
  WITH * WHERE asked IS NOT NULL
  CALL (asked) { RANK(user: asked) }
  WITH game, parts ORDER BY score DESC, game
  RETURN collect(game)[0] AS first, collect(parts)[0] AS parts
}
OPTIONAL MATCH (found:Game {id: first})
WITH *, COLLECT {
  MATCH (asker)-[review:REVIEWED]->(own) WHERE own.hidden IS NULL
  RETURN own ORDER BY review.order DESC LIMIT 4
} AS newest
WITH asker, found, parts,
  COLLECT {
    MATCH path = (asker)-[:REVIEWED]->(own)-[:SIMILAR]-(found) WHERE own.hidden IS NULL
    WITH own, collect(path)[0] AS path
    RETURN path LIMIT 2
  } AS similar,
  COLLECT {
    UNWIND newest AS own
    MATCH path = (asker)-[:REVIEWED]->(own)
                 -[:HAS_KEYWORD]->(keyword)<-[:HAS_KEYWORD]-(found)
    RETURN path ORDER BY COUNT { (keyword)<-[:HAS_KEYWORD]-() } LIMIT 3
  } AS keywords,
  COLLECT {
    UNWIND newest AS own
    MATCH path = (asker)-[:REVIEWED]->(own)<-[:REVIEWED]-(other)-[:REVIEWED]->(found)
    RETURN path ORDER BY COUNT { (other)-[:REVIEWED]->() } LIMIT 2
  } AS players
UNWIND COLLECT {
  UNWIND keys(parts) AS part
  RETURN {part: part, amount: round(parts[part], 2)} ORDER BY parts[part] DESC
} + CASE
  WHEN asker IS NULL THEN {note: 'There is no such user.'}
  ELSE {picture: [asker, {rank: 1, game: found}, similar, keywords, players]}
END AS row
RETURN coalesce(row.note, found.title, found.id) AS game, row.part AS part,
       row.amount AS amount, row.picture AS picture
