"""Reviews, practice and puzzles."""
