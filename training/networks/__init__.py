"""Teaches the hints' networks by letting them play. `teaching.py` is the way in."""
