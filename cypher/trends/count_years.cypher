CYPHER 5
// How many games each year of release has, the newest first. The row for no year comes
// before those, and counts in `blank` its games that have no review either.
MATCH (game:Game)
WITH game, game.year AS year
RETURN year, count(*) AS games,
       count(CASE WHEN year IS NULL AND COUNT { (game)<-[:REVIEWED]-() } = 0
                  THEN 1 END) AS blank
ORDER BY year DESC
