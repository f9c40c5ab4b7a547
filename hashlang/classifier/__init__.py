"""A classifier on hashed tokens: tokenizers, hashing, learners and scores."""
