"""What titles and keywords tell of a product: its kind, work, series and base game."""
