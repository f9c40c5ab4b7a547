"""Public repositories at a pinned commit."""
