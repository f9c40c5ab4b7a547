"""Making the linear model: its data, its fit and its calibration."""
