CYPHER 5
// A keyword's best games.
// Parameters: keyword.
// RANK(ask) stands for recommend.cypher with that $ask.
CALL () { RANK({require: [[toLower($keyword)]], within: [toLower($keyword)], exact: true, top: 12}) }
MATCH path = (:Game {id: game})-[:HAS_KEYWORD]->(:Keyword {key: toLower($keyword)})
RETURN title, score, path ORDER BY score DESC, game
