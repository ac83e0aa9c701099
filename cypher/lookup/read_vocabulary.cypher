CYPHER 5
// The keywords that words can be matched to. Each has its number of games, and whether
// a fair number of those are of the given kinds. Makers are too many, so only those
// with the given keys are included.
// Parameters: makers, kinds.
MATCH (keyword:Keyword) WHERE keyword.kind <> 'maker' OR keyword.key IN $makers
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS games
WHERE games > 0 AND keyword.name IS :: STRING NOT NULL
WITH *, COUNT {
  MATCH (keyword)<-[:HAS_KEYWORD]-(game)
  WHERE coalesce(game.product_kind, 'game') IN $kinds
  RETURN game LIMIT 50
} AS ofKinds
ORDER BY keyword.key
WITH collect([
  keyword.key, keyword.name, games, keyword.kind = 'maker',
  ofKinds = 50 OR ofKinds >= 0.15 * games
]) AS keywords
RETURN keywords, COUNT { (:Game) } AS catalogue_size
