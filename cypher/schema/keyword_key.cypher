CYPHER 5
// Keywords by their name in lower case.
CREATE CONSTRAINT graphrec_keyword_key IF NOT EXISTS
FOR (keyword:Keyword) REQUIRE keyword.key IS UNIQUE
