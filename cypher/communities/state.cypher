CYPHER 5
// The model that the stored communities were made from, and the active one. The first
// is null if communities were never asked for, and 0 if they are unfinished.
OPTIONAL MATCH (store:Graphrec)
RETURN store.communities AS made_from, store.model AS active_model
