"""Training: from a Dataset to a Model."""
