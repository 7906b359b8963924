"""The daily post and the post of a challenge."""
