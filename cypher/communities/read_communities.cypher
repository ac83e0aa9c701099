CYPHER 5
// Every community, the largest first.
MATCH (community:Community {by: 'graphrec'})
RETURN community {.id, .name, .games, .keywords, .words} AS community ORDER BY community.id
