"""What the make targets run besides DVC, each as `python -m scripts.<name>` from the root."""
