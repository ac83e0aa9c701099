CYPHER 5
// A game's community, if the stored ones are of the active model. Parameters: game.
MATCH (store:Graphrec) WHERE store.communities = store.model
MATCH (:Game {id: $game})-[:IN_COMMUNITY]->(community:Community {by: 'graphrec'})
RETURN community {
  .id, .name, .keywords, .words, games: COUNT { (community)<-[:IN_COMMUNITY]-() }
} AS community
