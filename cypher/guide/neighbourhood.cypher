CYPHER 5
// A game's neighbourhood: similar games, its community and its rarest keywords.
// Parameters: as for pick_game.cypher.
// graphrec/report/browser.py fills in PICK.
CALL () { PICK(game) }
WITH game,
  COLLECT {
    MATCH path = (game)-[link:SIMILAR]-(other) WHERE other.hidden IS NULL
    // The games that it leads to come before those that lead to it.
    WITH other, path ORDER BY startNode(link) = game DESC,
                              COUNT { (other)<-[:REVIEWED]-() } DESC, other.id
    WITH other, collect(path)[0] AS path
    RETURN path LIMIT 6
  } AS similar,
  COLLECT { MATCH path = (game)-[:IN_COMMUNITY]->() RETURN path } AS community,
  COLLECT {
    MATCH path = (game)-[:HAS_KEYWORD]->(keyword)
    RETURN path ORDER BY COUNT { (keyword)<-[:HAS_KEYWORD]-() }, keyword.key LIMIT 2
  } AS keywords
WITH *, [path IN similar | last(nodes(path))] AS others
UNWIND CASE WHEN game IS NULL THEN [{title: 'There is no such game.'}]
  ELSE [each IN [game] + others | each {.id, .title}]
       + {picture: [game, similar, community, keywords]}
END AS row
RETURN row.id AS id, row.title AS game, row.picture AS picture
