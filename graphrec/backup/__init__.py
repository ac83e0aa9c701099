"""A whole store in memory, and as one file."""
