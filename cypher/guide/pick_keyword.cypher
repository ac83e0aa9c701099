CYPHER 5
// The keyword that the guide is about: the one named $keyword, or else one of the
// game's that about 30 games have. Null if the name is unknown.
// Parameters: keyword, game, user (each may be null).
// graphrec/report/browser.py fills in PICK.
RETURN CASE WHEN $keyword IS NOT NULL THEN COLLECT {
  MATCH (named:Keyword {key: toLower(trim(toString($keyword)))}) RETURN named
}[0] ELSE COLLECT {
  CALL () { PICK(game) }
  MATCH (game)-[:HAS_KEYWORD]->(its)
  RETURN its
  ORDER BY abs(log(COUNT { (its)<-[:HAS_KEYWORD]-() } / 30.0)), its.key LIMIT 1
}[0] END AS keyword
