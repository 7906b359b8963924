"""The numbered changes to the schema, and running them."""
