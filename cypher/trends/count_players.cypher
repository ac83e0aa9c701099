CYPHER 5
// For each game that has had players since a date, how many, and how many it had in the
// time before. A bad review does not count.
// Parameters: before, since, latest (in milliseconds since 1970), bad_below.
WITH datetime({epochMillis: $before}) AS before, datetime({epochMillis: $since}) AS since,
     datetime({epochMillis: $latest}) AS latest
MATCH ()-[review:REVIEWED]->(game) WHERE before <= review.at <= latest
  AND coalesce(review.liked, 1) >= $bad_below
WITH game, count(CASE WHEN review.at >= since THEN 1 END) AS recent, count(*) AS both
WHERE recent > 0 AND game.id IS :: STRING NOT NULL
RETURN collect([game.id, recent, both - recent]) AS games
