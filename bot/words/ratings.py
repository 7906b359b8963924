"""A server's rating, and what earns a place."""

from bot.model.ratings import Rating, RatingChange
from render.language import Phrase

RATING = Phrase("Rating")
RATING_HERE = Phrase("Rating in this server: {rating}")
WHAT_IS_RATED = Phrase(
    "From this server's races, challenges and daily deals, in every mode. ? is provisional."
)
NO_RATINGS = Phrase("Nobody has a rating here yet. Play a friend: /race")
HEAD_TO_HEAD = Phrase("Head to head: {name} {wins}, {other} {losses}")
WHAT_EARNS_A_PLACE = Phrase("A place needs five cards turned face up, or a finished run.")
SCORING = Phrase("Each day the podium gets 5, 3 and 2 points, and every other place gets 1.")
HAS_PASSED = Phrase("{name} has passed {other}.")

_CHANGE = Phrase("rating {rating} ({change})")


def figure(rating: Rating | RatingChange) -> str:
    return f"{rating.rating}?" if rating.provisional else str(rating.rating)


def change(one: RatingChange) -> str:
    by = f"{one.by:+d}".replace("-", "\N{MINUS SIGN}") if one.by else "±0"
    return _CHANGE(rating=figure(one), change=by)
