CYPHER 5
// Set properties of the store. Parameters: values.
MATCH (store:Graphrec)
SET store += $values
