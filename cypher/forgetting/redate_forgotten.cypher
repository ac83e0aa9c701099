CYPHER 5
// Set to now each time of forgetting that cannot be true. Parameters: latest, now (milliseconds).
MATCH (gone:GraphrecForgotten)
WHERE NOT gone.at IS :: ZONED DATETIME NOT NULL OR gone.at > datetime({epochMillis: $latest})
SET gone.at = datetime({epochMillis: $now})
