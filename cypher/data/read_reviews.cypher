CYPHER 5
// Some users and their reviews, as one row of lists. The driver reads that twenty times
// as fast as a row for each user.
// Parameters: users (ids), and nodes, which is [first, last] of more users' node ids.
CALL () {
  UNWIND $users AS id
  MATCH (user:User {id: id}) USING INDEX SEEK user:User(id)
  RETURN user
  UNION ALL
  UNWIND range($nodes[0], $nodes[1]) AS node
  MATCH (user) WHERE id(user) = node AND 'User' IN labels(user)
  RETURN user
}
WITH collect(user) AS users
CALL (users) {
  UNWIND range(0, size(users) - 1) AS place
  WITH place, users[place] AS user
  MATCH (user)-[review:REVIEWED]->(game:Game)
  RETURN collect(place) AS places, collect(game.id) AS games, collect(review) AS reviews
}
RETURN [user IN users | user.id] AS users, places AS user, games AS game,
       [r IN reviews | r.rating] AS rating,
       [r IN reviews | r.liked] AS liked,
       [r IN reviews | r.hours] AS hours,
       // Someone may have written a date or a local time by hand.
       [at IN [r IN reviews | r.at] |
         CASE WHEN at IS :: ZONED DATETIME THEN at
              ELSE datetime(toString(at)) END.epochMillis] AS at,
       [r IN reviews | r.order] AS order
