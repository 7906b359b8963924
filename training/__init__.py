"""Makes the data that ships: networks, odds, grades and puzzles. See docs/training.md."""

FIRST_DEAL = 1_000_000
"""Fitting uses deals from here up, and the figures in the manual use lower ones."""
