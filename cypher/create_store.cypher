CYPHER 5
// Claim an empty database. Parameters: format.
MERGE (store:Graphrec {name: 'graphrec'})
ON CREATE SET store.format = $format, store.models = 0, store.review_changes = 0, store.game_changes = 0
MERGE (:GraphrecLock {name: 'job'})
MERGE (:GraphrecLock {name: 'data'})
