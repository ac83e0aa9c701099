CYPHER 5
// Whether a user exists. Parameters: user.
RETURN EXISTS { (:User {id: $user}) } AS known
