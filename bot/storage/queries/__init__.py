"""The SQL of play, by subject. Each query runs on both databases."""
