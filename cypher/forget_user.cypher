CYPHER 5
// Remove a user and their reviews, and keep only a fingerprint. Parameters: user, hash, at (milliseconds).
MATCH (store:Graphrec), (user:User {id: $user})
WITH store, user, COUNT { (user)-[:REVIEWED]->() } AS reviews,
     COLLECT { MATCH (user)-[review:REVIEWED]->() RETURN max(review.at.epochMillis) }[0] AS newest
DETACH DELETE user
SET store.review_changes = store.review_changes + reviews
MERGE (gone:GraphrecForgotten {hash: $hash})
SET gone.at = datetime({epochMillis: CASE WHEN newest > $at THEN newest ELSE $at END})
RETURN reviews
