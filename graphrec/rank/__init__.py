"""Lists for many users at once, with their reasons."""
