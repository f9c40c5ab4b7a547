"""From text to tokens, features and buckets."""
