"""One round: its rules, deciding an action, and what its player is shown."""
