CYPHER 5
// Set to now each time of forgetting that is missing, invalid or in the future.
// Parameters: latest (the latest credible time) and now, both in milliseconds.
MATCH (gone:GraphrecForgotten)
WHERE NOT gone.at IS :: ZONED DATETIME NOT NULL
   OR gone.at > datetime({epochMillis: $latest})
SET gone.at = datetime({epochMillis: $now})
