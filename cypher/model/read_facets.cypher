CYPHER 5
// The commonest keywords, each with its games.
// Parameters: above (a number of games), most (keywords).
MATCH (keyword:Keyword) WHERE keyword.key IS :: STRING NOT NULL
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games WHERE games > $above
WITH keyword ORDER BY games DESC, keyword.key LIMIT $most
RETURN keyword.key AS key,
       COLLECT { MATCH (keyword)<-[:HAS_KEYWORD]-(game) RETURN game.id } AS games
