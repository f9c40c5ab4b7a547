"""Measurements of speed, memory and peers. Run each as `python -m benchmarks.<name>` from the root."""
