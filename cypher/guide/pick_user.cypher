CYPHER 5
// The user whom the guide is about: the one with the id $user, or else the one given to
// `graphrec browser`, or else one who has played about 8 games and has little else.
// Null if the id is unknown.
// Parameters: user (or null).
RETURN CASE WHEN $user IS NOT NULL THEN
  COLLECT { MATCH (named:User {id: toString($user)}) RETURN named }[0]
ELSE coalesce(
  COLLECT {
    MATCH (store:Graphrec)
    MATCH (given:User) WHERE elementId(given) = store.guide
    RETURN given
  }[0],
  COLLECT {
    MATCH (typical:User) WITH typical LIMIT 1000
    WITH typical, COUNT { (typical)-[:REVIEWED]->() } AS reviews,
      COUNT {
        (typical)-[review:REVIEWED]->(:Game {product_kind: 'game'})
        WHERE coalesce(review.hours, 1) > 0
      } AS games
    RETURN typical ORDER BY abs(games - 8) + reviews - games, typical.id LIMIT 1
  }[0])
END AS user
