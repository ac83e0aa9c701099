CYPHER 5
// Users by id.
CREATE CONSTRAINT graphrec_user_id IF NOT EXISTS
FOR (user:User) REQUIRE user.id IS UNIQUE
