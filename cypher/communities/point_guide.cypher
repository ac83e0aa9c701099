CYPHER 5
// Choose whom Browser's guide is about. The node's element id is stored and not the
// user's id, so that nothing is left of a user who is forgotten.
// Parameters: user (or null to let the guide choose).
MATCH (store:Graphrec)
OPTIONAL MATCH (user:User {id: $user})
SET store.guide = elementId(user)
