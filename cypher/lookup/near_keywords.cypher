CYPHER 5
// The keywords that a loosely typed name may mean, each with its number of games. They
// are the commonest of those that hold the name's first letters, and of the others. Of
// the others, makers are left out, as they are too many.
// Parameters: start (in lower case), keep.
MATCH (keyword:Keyword)
WHERE keyword.kind <> 'maker' OR keyword.key CONTAINS $start
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games
ORDER BY games DESC, keyword.key WHERE keyword.name IS :: STRING NOT NULL
WITH keyword.key CONTAINS $start AS has_start,
     collect([keyword.name, games]) AS keywords
UNWIND keywords[..$keep] AS keyword
RETURN collect(keyword) AS keywords
