CYPHER 5
// The users who asked to be forgotten, each as the SHA-256 of their id, and when.
MATCH (gone:GraphrecForgotten) WHERE gone.hash IS :: STRING NOT NULL
RETURN gone.hash AS hash, gone.at.epochMillis AS at, coalesce(gone.ahead, []) AS ahead
