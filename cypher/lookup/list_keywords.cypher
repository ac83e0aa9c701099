CYPHER 5
// The commonest keywords whose name holds some text. With no text, keywords that over
// half of all games have come last, as they say little.
// Parameters: text (in lower case), top.
MATCH (keyword:Keyword) WHERE keyword.key CONTAINS $text
WITH keyword.name AS keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games,
     COUNT { (:Game) } AS catalogue
ORDER BY $text = '' AND games > catalogue / 2, games DESC, keyword LIMIT $top
RETURN keyword, games
