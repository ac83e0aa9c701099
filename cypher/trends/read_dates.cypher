CYPHER 5
// The dates of the oldest review and of some of the newest, in milliseconds since 1970.
// Parameters: places (from 0 for the newest), most (reviews to read, which is more than
// any place), latest (a later date is a mistake).
WITH datetime({epochMillis: $latest}) AS latest
WITH COLLECT {
  MATCH ()-[review:REVIEWED]->() WHERE review.at <= latest
  RETURN review.at ORDER BY review.at DESC LIMIT $most
} AS newest, COLLECT {
  MATCH ()-[review:REVIEWED]->() WHERE review.at <= latest
  RETURN review.at ORDER BY review.at LIMIT 1
}[0] AS oldest
RETURN oldest.epochMillis AS oldest,
       [place IN $places | newest[place].epochMillis] AS newest
