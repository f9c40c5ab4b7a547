"""Choosing a width: many fits on one reading of the corpus, and advice from their scores."""
