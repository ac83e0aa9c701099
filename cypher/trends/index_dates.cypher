CYPHER 5
// Reviews by date. A small store does without it, and no statement depends on it.
CREATE INDEX graphrec_review_at IF NOT EXISTS FOR ()-[review:REVIEWED]-() ON (review.at)
