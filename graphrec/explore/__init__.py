"""Communities of games, and the map."""
