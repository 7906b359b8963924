"""A table that a whole channel plays."""
