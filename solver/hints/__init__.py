"""Fair play, which never sees a hidden card: plans, odds, reviews and grades."""
