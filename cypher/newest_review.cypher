CYPHER 5
// The latest time at which a user reviewed anything or was forgotten, in milliseconds. Parameters: user, hash.
CALL () {
  MATCH (:User {id: $user})-[review:REVIEWED]->()
  RETURN review.at AS at
  UNION ALL
  MATCH (gone:GraphrecForgotten {hash: $hash})
  RETURN gone.at AS at
}
RETURN max(at.epochMillis) AS at
