"""The use cases. Plain values go in and out, and nothing here knows of Discord."""
