"""Commands for developers, which the bot never imports."""
