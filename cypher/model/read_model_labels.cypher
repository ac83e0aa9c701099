CYPHER 5
// The ids of the models that have embeddings, whether or not their own node is still
// there.
CALL db.labels() YIELD label WHERE label =~ 'GraphrecModel[0-9]+'
RETURN toInteger(substring(label, size('GraphrecModel'))) AS model
