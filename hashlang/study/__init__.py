"""Experiments on hashing: models with and without it, and how far their rankings agree."""
