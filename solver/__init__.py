"""
Hints and winning lines. The bot uses `solver.client` and nothing else.

docs/solver.md has a map of the folders, and docs/solver-glossary.md explains the terms.
"""
