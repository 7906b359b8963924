"""Players' settings, records and data, and what moderators can do about them."""
