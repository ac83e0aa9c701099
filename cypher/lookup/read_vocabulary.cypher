CYPHER 5
// The keywords that words can be matched to, with their numbers of games. Makers are
// too many, so only those with one of the given keys are among them.
// Parameters: makers.
MATCH (keyword:Keyword) WHERE keyword.kind <> 'maker' OR keyword.key IN $makers
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games
WHERE games > 0 AND keyword.name IS :: STRING NOT NULL
RETURN collect([keyword.key, keyword.name, games, keyword.kind = 'maker']) AS keywords,
       COUNT { (:Game) } AS catalogue_size
