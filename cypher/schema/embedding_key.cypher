CYPHER 5
// Embeddings by key, which is how a game's neighbours are stored.
CREATE CONSTRAINT graphrec_embedding_key IF NOT EXISTS
FOR (e:Embedding) REQUIRE e.key IS UNIQUE
