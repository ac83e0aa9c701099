"""From a Dataset to a Model, and from both to lists for many users."""
