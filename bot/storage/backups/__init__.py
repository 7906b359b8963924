"""Work on a whole database: backing it up, restoring it and copying it."""
