CYPHER 5
// Add to the running totals that tell how far the data has moved since a training.
// Parameters: reviews, games (how many have changed).
MATCH (store:Graphrec)
SET store.review_changes = store.review_changes + $reviews,
    store.game_changes = store.game_changes + $games
