"""Ways to play a race's secret deal, for tests that may look it up."""

import itertools

from bot.storage.queries import contests
from engine.deals import deal
from engine.moves import DRAW
from engine.piles import PileMove
from engine.ranking import choices


async def dealt(database, contest):
    found = await contests.get(database.quick, contest)
    return deal(found.number, found.suits)


def green_plays(position):
    while True:
        view = position.view
        play = next((one.play for one in choices(view) if one.green), view.can_draw and DRAW)
        if not play:
            return
        for step in play.moves if isinstance(play, PileMove) else (play,):
            position, _ = position.apply(step)
            yield step, position


def turning(position, cards):
    """The green buttons' plays, up to the one that has turned so many cards."""
    plays = []
    for play, after in green_plays(position):
        plays.append(play)
        if sum(after.view.hidden) <= 44 - cards:
            break
    return plays


def first_plays(position, count):
    return [play for play, _ in itertools.islice(green_plays(position), count)]


def line(plays):
    return " ".join(map(str, plays))
