"""The Spiderbot service."""
