"""Winning lines, found with every card known."""
