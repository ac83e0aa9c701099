CYPHER 5
// Give games exactly these links. Those that are already right stay, as many are after
// a retraining.
// Parameters: rows of {game, community (its id, or 0), similar (ids)}.
WITH COLLECT {
  MATCH (community:Community {by: 'graphrec'})
  RETURN community ORDER BY community.id
} AS communities
UNWIND $rows AS row
MATCH (game:Game {id: row.game}) USING INDEX SEEK game:Game(id)
WITH game, row,
     CASE WHEN row.community > 0 THEN communities[row.community - 1] END AS community
CALL (game, community) {
  MATCH (game)-[old:IN_COMMUNITY]->(other:Community {by: 'graphrec'})
  WHERE community IS NULL OR other <> community
  DELETE old
}
CALL (game, community) {
  WITH * WHERE community IS NOT NULL
    AND NOT EXISTS { (game)-[:IN_COMMUNITY]->(community) }
  CREATE (game)-[:IN_COMMUNITY]->(community)
}
CALL (game, row) {
  MATCH (game)-[old:SIMILAR {by: 'graphrec'}]->(other)
  WITH collect(CASE WHEN other.id IN row.similar THEN other.id END) AS kept,
       collect(CASE WHEN NOT other.id IN row.similar THEN old END) AS stale
  FOREACH (old IN stale | DELETE old)
  WITH kept
  UNWIND [id IN row.similar WHERE NOT id IN kept] AS id
  MATCH (other:Game {id: id}) USING INDEX SEEK other:Game(id)
  CREATE (game)-[:SIMILAR {by: 'graphrec'}]->(other)
}
