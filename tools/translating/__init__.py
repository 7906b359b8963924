"""Making and checking the catalogues. For development only: the bot never imports Babel."""
