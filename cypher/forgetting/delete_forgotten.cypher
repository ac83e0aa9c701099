CYPHER 5
// Drop some fingerprints of forgotten users. Parameters: hashes.
MATCH (gone:GraphrecForgotten) WHERE gone.hash IN $hashes
DETACH DELETE gone
