CYPHER 5
// The new releases, each as its id, its year and the date of its first review, if that
// is what makes it new. graphrec/graph/trends.py has the rules.
// Parameters, each of which may be null: first_year and last_year (of release), since
// (in milliseconds since 1970), with_blank (games with no year and no review count).
WITH CASE WHEN $since IS NOT NULL THEN datetime({epochMillis: $since}) END AS since
MATCH (game:Game)
WITH since, game, game.year AS year
WITH *, CASE
  WHEN $first_year <= year <= $last_year THEN 'year'
  WHEN year < since.year OR year > $last_year THEN null
  WHEN COUNT { (game)<-[:REVIEWED]-() } = 0 THEN
    CASE WHEN $with_blank AND year IS NULL AND game.title IS NOT NULL THEN 'blank' END
  WHEN since IS NOT NULL AND NOT EXISTS {
    (game)<-[review:REVIEWED]-() WHERE NOT coalesce(review.at >= since, false)
  } THEN 'reviews'
END AS sign
WHERE sign IS NOT NULL AND game.id IS :: STRING NOT NULL
WITH game.id AS id, year, CASE sign WHEN 'reviews' THEN COLLECT {
  MATCH (game)<-[review:REVIEWED]-() RETURN review.at ORDER BY review.at LIMIT 1
}[0] END AS first
RETURN collect([id, year, first.epochMillis]) AS games
