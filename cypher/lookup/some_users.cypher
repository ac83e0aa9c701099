CYPHER 5
// The ids of a few users. Parameters: most.
MATCH (user:User) RETURN user.id AS user LIMIT $most
