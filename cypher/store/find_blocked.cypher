CYPHER 5
// One of our own transactions, if it is waiting for a lock that another holds.
// Parameters: tag (in its metadata).
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.graphrec = $tag AND status STARTS WITH 'Blocked'
RETURN transactionId AS id
