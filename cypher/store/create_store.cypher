CYPHER 5
// Claim an empty database, or put back what a store has lost of its own nodes.
// Parameters: format.
MERGE (store:Graphrec {name: 'graphrec'})
SET store.format = coalesce(store.format, $format),
    store.models = coalesce(store.models, 0),
    store.review_changes = coalesce(store.review_changes, 0),
    store.game_changes = coalesce(store.game_changes, 0)
MERGE (:GraphrecLock {name: 'job'})
MERGE (:GraphrecLock {name: 'data'})
