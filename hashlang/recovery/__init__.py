"""Recovering the importance of features from that of their buckets."""
