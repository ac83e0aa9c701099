CYPHER 5
// The model that the stored communities are of: null if they were never asked for, and 0 if they are unfinished.
OPTIONAL MATCH (store:Graphrec)
RETURN store.communities AS made, store.model AS active
