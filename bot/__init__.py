"""The Spiderbot service."""

# The same as in pyproject.toml, whose metadata `run.py` does not install.
__version__ = "2.0.0"
