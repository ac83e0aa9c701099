"""Every Cypher statement that graphrec runs, one to a file."""
