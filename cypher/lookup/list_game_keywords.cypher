CYPHER 5
// The commonest keywords, but for makers and for those such as "Headsets" whose
// products are seldom games.
// Parameters: top, enough_games and enough_share (a keyword must reach one of them).
MATCH (keyword:Keyword)
WHERE coalesce(keyword.kind, '') <> 'maker' AND keyword.name IS :: STRING NOT NULL
WITH keyword, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS products
ORDER BY products DESC, keyword.key LIMIT $top
CALL (keyword) {
  MATCH (keyword)<-[:HAS_KEYWORD]-(product)
  WHERE coalesce(product.product_kind, 'game') = 'game'
  WITH product LIMIT $enough_games
  RETURN count(*) AS games
}
WITH keyword, products WHERE games = $enough_games OR games >= $enough_share * products
RETURN keyword.name AS keyword, products ORDER BY products DESC, keyword
