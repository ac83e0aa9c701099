"""The recommender's own rules: what a product is, what a review says, and what a score is made of."""
