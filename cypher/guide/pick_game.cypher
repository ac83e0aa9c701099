CYPHER 5
// The game that the guide is about: the one with the id $game, or else the one whose
// title best fits it, or else the user's most reviewed game. Null if nothing fits.
// Parameters: game, user (each may be null).
// graphrec/report/browser.py fills in PICK.
WITH toString($game) AS typed
// The index of titles has them without case, accents and punctuation.
WITH typed, reduce(
  folded = '',
  letter IN split(toLower(normalize(replace(typed, '&', ' and '), NFD)), '') |
  folded + CASE WHEN letter =~ '[\\x{300}-\\x{36f}\\x27’®™©]' THEN ''
                WHEN letter =~ '[\\p{L}\\p{N}\\p{M}]' THEN letter
                ELSE ' ' END
) AS folded
WITH typed, [word IN split(normalize(folded), ' ') WHERE word <> ''] AS words
WITH typed, trim(reduce(text = '', word IN words | text + ' ' + word)) AS folded,
     reduce(text = '', word IN words | text + ' +(' + word + ' ' + word + '*)') AS query
RETURN CASE WHEN typed IS NOT NULL THEN coalesce(
  COLLECT { MATCH (named:Game {id: typed}) RETURN named }[0],
  COLLECT {
    WITH * WHERE query <> ''
    CALL db.index.fulltext.queryNodes('graphrec_game_words', query, {limit: 1000})
    YIELD node
    RETURN node
    ORDER BY folded IN [node.words, node.plain_title, 'the ' + node.plain_title] DESC,
             node.hidden IS NULL DESC, node.product_kind = 'game' DESC,
             COUNT { (node)<-[:REVIEWED]-() } DESC, node.id
    LIMIT 1
  }[0])
ELSE COLLECT {
  CALL () { PICK(user) }
  MATCH (user)-[:REVIEWED]->(own)
  RETURN own
  ORDER BY own.hidden IS NULL DESC, own.product_kind = 'game' DESC,
           EXISTS { (own)-[:HAS_KEYWORD]->() } DESC,
           COUNT { (own)<-[:REVIEWED]-() } DESC, own.id
  LIMIT 1
}[0] END AS game
