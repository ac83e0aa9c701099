CYPHER 5
// There is one store in a database.
CREATE CONSTRAINT graphrec_store IF NOT EXISTS
FOR (store:Graphrec) REQUIRE store.name IS UNIQUE
