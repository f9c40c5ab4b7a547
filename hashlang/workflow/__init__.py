"""What the workflow's stages call: corpus, tokenizers, hashing, learners and scores."""
