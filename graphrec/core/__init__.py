"""The recommender's own types and rules: the data, the model, the parts of a score, filters and reasons."""
