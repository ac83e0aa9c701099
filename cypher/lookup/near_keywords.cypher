CYPHER 5
// The commonest keywords that a loosely typed name may mean, each with its number of
// games: those with the name's first letter, and those that hold its first few.
// Parameters: start (those few letters, in lower case), keep.
CALL () {
  MATCH (keyword:Keyword) WHERE keyword.key STARTS WITH left($start, 1)
  RETURN keyword
  UNION
  MATCH (keyword:Keyword) WHERE keyword.key CONTAINS $start
  RETURN keyword
  UNION
  // In most stores this is all of them, so that "epee" finds "Épée" too.
  MATCH (keyword:Keyword)
  RETURN keyword LIMIT $keep
}
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games
// Among rare keywords, those that hold the letters come first.
ORDER BY games + CASE WHEN keyword.key CONTAINS $start THEN 20 ELSE 0 END DESC,
  keyword.key LIMIT $keep
WHERE keyword.name IS :: STRING NOT NULL
RETURN collect([keyword.name, games]) AS keywords
