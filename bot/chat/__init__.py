"""All of discord.py: commands, controls and replies."""
