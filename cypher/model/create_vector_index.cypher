CYPHER 5
// Index one model's item vectors. A label and a property cannot be parameters here, so
// LABEL and PROPERTY are replaced.
// Parameters: index, dimensions.
CREATE VECTOR INDEX $index IF NOT EXISTS FOR (e:LABEL) ON e.PROPERTY
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions,
  `vector.similarity_function`: 'cosine',
  `vector.quantization.enabled`: false
}}
