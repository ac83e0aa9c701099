CYPHER 5
// What the database holds: the store's own node, if it has one, and the counts.
OPTIONAL MATCH (store:Graphrec)
RETURN properties(store) AS store, EXISTS { () } AS occupied, COUNT { (:User) } AS users, COUNT { (:Game) } AS games,
       COUNT { ()-[:REVIEWED]->() } AS reviews, COUNT { (:Keyword) } AS keywords
