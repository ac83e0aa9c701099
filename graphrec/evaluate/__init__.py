"""Holding reviews out, and measuring how well each method finds them."""
