"""A round's board: its message, its controls, and what becomes of old ones."""
