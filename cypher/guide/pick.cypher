CYPHER 5
// Examples for the guide: the user given to `graphrec browser`, or else one with about
// 8 reviews, their most reviewed game, and a keyword of that game that about 30 games
// have.
MATCH (store:Graphrec)
WITH coalesce(
  COLLECT { MATCH (user:User) WHERE elementId(user) = store.guide RETURN user }[0],
  COLLECT {
    MATCH (user:User) WITH user LIMIT 1000
    RETURN user ORDER BY abs(COUNT { (user)-[:REVIEWED]->() } - 8), user.id LIMIT 1
  }[0]) AS user
WITH user, COLLECT {
  MATCH (user)-[:REVIEWED]->(game)
  RETURN game
  ORDER BY EXISTS { (game)-[:HAS_KEYWORD]->() } DESC,
           COUNT { (game)<-[:REVIEWED]-() } DESC, game.id
  LIMIT 1
}[0] AS game
RETURN user.id AS user, game.id AS game, COLLECT {
  MATCH (game)-[:HAS_KEYWORD]->(keyword)
  RETURN keyword.name
  ORDER BY abs(log(COUNT { (keyword)<-[:HAS_KEYWORD]-() } / 30.0)), keyword.key LIMIT 1
}[0] AS keyword
