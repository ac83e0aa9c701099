CYPHER 5
// The commonest keywords whose name holds some text. Parameters: text (in lower case), top.
MATCH (keyword:Keyword) WHERE keyword.key CONTAINS $text
RETURN keyword.name AS keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games ORDER BY games DESC, keyword LIMIT $top
