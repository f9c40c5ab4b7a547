"""One module per DVC stage, run as `python -m stages.<name>` from the root."""
