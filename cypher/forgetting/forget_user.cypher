CYPHER 5
// Delete a user, if there is one, and keep only a fingerprint. A review that is dated
// in the future would pass for a new one when its file is loaded again, so such dates
// are kept too, as `ahead`.
// Parameters: ids (the Unicode forms of the user's id), hash, now (milliseconds).
MATCH (store:Graphrec)
WITH store, COLLECT {
  MATCH (user:User) WHERE user.id IN $ids RETURN user
  UNION
  MATCH (user:GraphrecFormerUser) WHERE user.id IN $ids RETURN user
} AS users
WITH store, users, COLLECT {
  UNWIND users AS user
  MATCH (user)-[review:REVIEWED]->()
  RETURN review.at
} AS dates
MERGE (gone:GraphrecForgotten {hash: $hash})
WITH *, [
  date IN dates WHERE date IS :: ZONED DATETIME NOT NULL | date.epochMillis
] AS times
SET gone.at = datetime({epochMillis: $now}),
    gone.ahead = [time IN coalesce(gone.ahead, []) + times WHERE time > $now],
    store.review_changes = store.review_changes + size(dates)
FOREACH (user IN users | DETACH DELETE user)
RETURN size(dates) AS reviews
