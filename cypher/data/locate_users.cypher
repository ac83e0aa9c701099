CYPHER 5
// The range of the users' node ids, which lets their reviews be read a part at a time,
// in the order in which they lie on disk.
MATCH (user:User)
WITH coalesce(min(id(user)), 0) AS first, coalesce(max(id(user)), 0) AS last
RETURN first, last, COUNT { ()-[:REVIEWED]->() } AS reviews
