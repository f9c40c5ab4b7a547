"""From texts to counts of their features."""
