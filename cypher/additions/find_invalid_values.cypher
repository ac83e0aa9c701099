CYPHER 5
// The properties that are missing or of the wrong type. A Keyword node with neither a
// key nor a game is taken to be someone else's, and is skipped.
// Parameters: types (by label or type and then by property, how its valueType may
// begin), required (the properties that must not be missing).
CALL () {
  WITH 1 AS all WHERE $types.Game IS NOT NULL
  CALL () { MATCH (game:Game) RETURN game }
  RETURN game AS element, 'Game' AS kind, [game] AS nodes
  UNION ALL
  WITH 1 AS all WHERE $types.User IS NOT NULL
  CALL () { MATCH (user:User) RETURN user }
  RETURN user AS element, 'User' AS kind, [user] AS nodes
  UNION ALL
  WITH 1 AS all WHERE $types.Keyword IS NOT NULL
  CALL () {
    MATCH (keyword:Keyword)
    WHERE keyword.key IS :: STRING NOT NULL OR EXISTS { (keyword)<-[:HAS_KEYWORD]-() }
    RETURN keyword
  }
  RETURN keyword AS element, 'Keyword' AS kind, [keyword] AS nodes
  UNION ALL
  WITH 1 AS all WHERE $types.REVIEWED IS NOT NULL
  CALL () { MATCH (user:User)-[review:REVIEWED]->(game:Game) RETURN user, review, game }
  RETURN review AS element, 'REVIEWED' AS kind, [user, game] AS nodes
  UNION ALL
  WITH 1 AS all WHERE $types.HAS_KEYWORD IS NOT NULL
  CALL () {
    MATCH (game:Game)-[link:HAS_KEYWORD]->(keyword:Keyword)
    RETURN game, link, keyword
  }
  RETURN link AS element, 'HAS_KEYWORD' AS kind, [game, keyword] AS nodes
}
UNWIND keys($types[kind]) AS property
WITH element, kind, nodes, property, element[property] AS value
WHERE CASE
  WHEN value IS NULL THEN property IN $required
  ELSE none(type IN $types[kind][property] WHERE valueType(value) STARTS WITH type)
END
WITH *,
     [node IN nodes | toStringOrNull(coalesce(node.title, node.name, node.id))] AS names
RETURN elementId(element) AS element, kind,
       [name IN names WHERE name IS NOT NULL] AS names, property, value
