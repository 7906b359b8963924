"""Statistics, history and leaderboards."""

from bot.model.rounds import Outcome
from render.language import Phrase, Plural, Sense

IN_THIS_SERVER = Phrase("{name} in this server")
DAILY_STREAK = Plural("Daily streak: {n:,} day.", "Daily streak: {n:,} days.")
STREAKS_DIFFER = Phrase(
    "A streak here counts every win. The leaderboard's counts only ranked wins in its server."
)

RECENT_ROUNDS = Phrase("Your recent rounds")
NO_ROUNDS = Phrase("No rounds here yet. Deal one:")
DEAL_AGAIN = Phrase("Deal one again")
CONTINUE_ONE = Phrase("Continue one")
SECRET_NUMBER = Phrase("number still secret")
OUTCOMES = {
    Outcome.PLAYING: Sense("a round's result", "playing"),
    Outcome.WON: Sense("a round's result", "won"),
    Outcome.LOST: Sense("a round's result", "lost"),
    Outcome.ABANDONED: Sense("a round's result", "abandoned"),
}

MOST_WINS = Phrase("Most wins")
BEST_TIME = Phrase("Best time")
FEWEST_MOVES = Phrase("Fewest moves")
BEST_STREAK = Phrase("Best streak")
WINS = Plural("{n:,} win", "{n:,} wins")
IN_A_ROW = Plural("{n:,} win in a row", "{n:,} wins in a row")
ALL_TIME = Phrase("All time")
THIS_MONTH = Phrase("This month")
WHAT_RANKS = Phrase(
    "Wins rank if the bot picked the deal, with {helps} hints at most. ✨ is a clean win."
)
WHAT_A_STREAK_IS = Phrase(
    "A streak here counts ranked wins in this server, so it can differ from the one in /stats."
)
NO_WINS = Phrase("Nobody has a ranked win here yet. Be the first: /deal")
NO_PLACE = Phrase("{name} has no place here yet.")
YOU = Phrase("{name} (you)")
UNNAMED = Phrase("A player")
