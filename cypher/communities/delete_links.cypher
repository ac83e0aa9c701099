CYPHER 5
// Delete graphrec's links from each game that a model lacks.
// Parameters: model (its id, or 0 for every game).
MATCH (game:Game) WHERE NOT EXISTS { (game)<-[:OF]-(:Embedding {model: $model}) }
CALL (game) {
  MATCH (game)-[link:SIMILAR|IN_COMMUNITY]->(other)
  WHERE link.by = 'graphrec' OR other.by = 'graphrec'
  DELETE link
} IN TRANSACTIONS OF 2000 ROWS
