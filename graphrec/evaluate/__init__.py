"""Holding reviews out, and measuring how well each method finds them.

The *shown* reviews are those that methods are fitted on. The *answers* are the held-out
reviews that were enjoyed, which a good list holds. Start at comparison.py.
"""
