"""The connection to Discord: logging in, outages, and the list of commands."""
