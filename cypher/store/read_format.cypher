CYPHER 5
// The store's format, or no row in a database that is no store.
MATCH (store:Graphrec) WHERE store.format IS :: INTEGER NOT NULL
RETURN store.format AS format
