CYPHER 5
// Index one model's targets. A label cannot be a parameter here, so the word in capitals is replaced. Parameters: index, dimensions.
CREATE VECTOR INDEX $index IF NOT EXISTS FOR (e:LABEL) ON e.target
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}}
