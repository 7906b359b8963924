"""All SQL: one seam over SQLite and PostgreSQL, and the queries that run through it."""
