"""The parts of `benchmarks.fit_weights`."""

FIRST_DEAL = 1_000_000
"""Fitting uses deals from here up, and the figures in the manual use lower ones."""
