"""The detector: reading a text, weighing it, deciding and segmenting."""
