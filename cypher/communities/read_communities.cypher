CYPHER 5
// Every community, the largest first.
MATCH (community:Community {by: 'graphrec'})
RETURN community {
  .id, .name, .keywords, .words, games: COUNT { (community)<-[:IN_COMMUNITY]-() }
} AS community
ORDER BY community.id
