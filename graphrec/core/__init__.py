"""The recommender's own types and rules: data, model, scores, filters and reasons."""
