CYPHER 5
// How many games have a price, how many a year, and how many lie within the limits.
// Parameters: max_price, since, until (each may be null).
MATCH (game:Game)
WITH game.price AS price, game.year AS year
RETURN count(price) AS price, count(year) AS year,
  count(CASE WHEN ($max_price IS NULL OR price <= $max_price)
              AND ($since IS NULL OR year >= $since)
              AND ($until IS NULL OR year <= $until) THEN 1 END) AS passing
