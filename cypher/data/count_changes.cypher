CYPHER 5
// Add to the tally that tells how far the data has moved on from a model. Parameters: reviews, games.
MATCH (store:Graphrec)
SET store.review_changes = store.review_changes + $reviews, store.game_changes = store.game_changes + $games
