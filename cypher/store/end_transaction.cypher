CYPHER 5
// End one of our own transactions. Parameters: id.
TERMINATE TRANSACTION $id
