"""The seam on PostgreSQL. Only this package imports psycopg, which is an optional extra."""
