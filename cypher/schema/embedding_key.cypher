CYPHER 5
// Embeddings by the keys that neighbour lists hold.
CREATE CONSTRAINT graphrec_embedding_key IF NOT EXISTS FOR (e:Embedding) REQUIRE e.key IS UNIQUE
