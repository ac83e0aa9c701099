CYPHER 5
// Remove a user's reviews of some games, and the user too if nothing but the id is
// left.
// Parameters: user, games (ids).
MATCH (store:Graphrec), (user:User {id: $user})-[review:REVIEWED]->(game)
WHERE game.id IN $games
DELETE review
WITH store, user, collect(game.id) AS games
SET store.review_changes = store.review_changes + size(games)
// FOREACH over a list of one or none is how Cypher 5 writes "if".
FOREACH (_ IN CASE WHEN EXISTS { (user)--() } OR size(keys(user) + labels(user)) > 2
                   THEN [] ELSE [1] END |
  DELETE user)
RETURN games
