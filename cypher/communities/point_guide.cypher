CYPHER 5
// Choose whom Browser's guide is about. The node is named, not the id, so nothing outlasts a forgotten user.
// Parameters: user (or null to let the guide choose).
MATCH (store:Graphrec)
OPTIONAL MATCH (user:User {id: $user})
SET store.guide = elementId(user)
