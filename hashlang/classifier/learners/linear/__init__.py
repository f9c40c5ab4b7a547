"""Logistic regression on hashed counts, as in Carpenter's post."""
