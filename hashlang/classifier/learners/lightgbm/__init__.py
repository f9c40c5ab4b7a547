"""Gradient-boosted trees, as in Lui's post."""
