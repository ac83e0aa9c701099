CYPHER 5
// Index one model's targets. Parameters: index, dimensions.
// A label and a property cannot be parameters here, so the words in capitals are replaced.
CREATE VECTOR INDEX $index IF NOT EXISTS FOR (e:LABEL) ON e.PROPERTY
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}}
