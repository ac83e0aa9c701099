"""What titles and keywords tell of a product: its kind, work, series and base game.

A *listing* is one product of the catalogue. A *work* is what all listings of one game
share, whatever their platform or edition. An add-on's *base* is the work that it
extends. Start at listings.py, which applies all the rules in order.
"""
