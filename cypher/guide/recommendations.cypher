CYPHER 5
// A user's recommendations, each with its shortest way back to the user.
// Parameters: user.
// RANK(ask) stands for recommend.cypher with that $ask.
CALL () { RANK({user: $user}) }
MATCH (user:User {id: $user}), (found:Game {id: game})
RETURN title, score, parts, found, coalesce(
  COLLECT {
    MATCH path = (user)-[review:REVIEWED]->()-[:SIMILAR]-(found)
    RETURN path ORDER BY review.order DESC LIMIT 1
  }[0],
  COLLECT {
    MATCH path = (user)-[review:REVIEWED]->()
                 -[:HAS_KEYWORD]->(keyword)<-[:HAS_KEYWORD]-(found)
    RETURN path
    ORDER BY COUNT { (keyword)<-[:HAS_KEYWORD]-() }, review.order DESC LIMIT 1
  }[0]) AS way
ORDER BY score DESC, game
