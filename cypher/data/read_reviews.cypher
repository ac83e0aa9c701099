CYPHER 5
// Users' reviews in order, as one row of lists for each user, which is five times as
// fast as a row each.
// Parameters: users (ids, or null for all).
CALL () {
  UNWIND $users AS id
  MATCH (user:User {id: id}) USING INDEX SEEK user:User(id)
  RETURN user
  UNION ALL
  WITH 1 AS all WHERE $users IS NULL
  CALL () { MATCH (user:User) RETURN user }
  RETURN user
}
CALL (user) {
  MATCH (user)-[review:REVIEWED]->(game:Game)
  WITH review, game ORDER BY review.order
  RETURN collect(review) AS reviews, collect(game.id) AS games
}
RETURN user.id AS user, games AS game,
       [r IN reviews | r.rating] AS rating,
       [r IN reviews | r.liked] AS liked,
       [r IN reviews | r.hours] AS hours,
       // Someone may have written a date or a local time by hand.
       [r IN reviews | CASE WHEN r.at IS :: ZONED DATETIME THEN r.at
                            ELSE datetime(toString(r.at)) END.epochMillis] AS at,
       [r IN reviews | r.order] AS order
