"""What one run records about its model."""
