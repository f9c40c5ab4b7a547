"""`hashlang train` and `hashlang evaluate`, and the fitting of detectors."""
