"""The daily deal and challenges, their posts, and whose midnight ends a day."""
