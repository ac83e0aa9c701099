CYPHER 5
// Hold a lock until this transaction ends. Parameters: name.
MATCH (lock:GraphrecLock {name: $name})
SET lock.held = true
