"""Fitting and calibrating a detector."""
