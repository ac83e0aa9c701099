CYPHER 5
// Delete graphrec's communities but for the first few. Parameters: keep (how many).
MATCH (community:Community {by: 'graphrec'}) WHERE community.id > $keep
CALL (community) { DETACH DELETE community } IN TRANSACTIONS OF 1 ROW
