"""The processes that search, their queue and their limits."""
