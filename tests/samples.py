"""The recorded cases, and rounds played at random."""

import json
import random
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from bot.storage.queries.rounds import read_round
from bot.words.reasons import say
from engine import Position, Round, SpiderError, Status
from engine.ranking import ranked
from tests.writing import writing


def load(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())


WINS = load("wins")
RULES = load("rules")


def position(name):
    """The position of the case in rules.json whose name starts so."""
    return next(case["position"] for case in RULES if case["name"].startswith(name))


def a_draw_before(name):
    """A position from which the last draw leads to that case's."""
    columns = [column.split() for column in position(name).removesuffix(" | -").split(" / ")]
    before = " / ".join(" ".join([*cards[:-2], cards[-2].upper()]) for cards in columns)
    return f"{before} | {' '.join(cards[-1].lower() for cards in columns)}"


def winning_line(suits, deal=1):
    return next(w["line"] for w in WINS if (w["suits"], w["deal"]) == (suits, str(deal))).split()


def wander(seed, steps=150):
    """Each round on a walk that plays well enough to empty columns and finish runs."""
    chance = random.Random(seed)
    game = Round.deal(
        chance.randrange(1, 10 ** chance.choice([4, 9, 20])), chance.choice([1, 1, 2, 4])
    )
    for _ in range(steps):
        yield game
        if game.status is not Status.PLAYING:
            return
        best = ranked(game.view)[:1] if chance.random() < 0.8 else []
        game = game.apply(chance.choice(best or game.legal_moves))


def with_hidden_cards_shuffled(original, seed):
    hidden = [*original.stock, *(card for pile in original.down for card in pile)]
    random.Random(seed).shuffle(hidden)
    down = tuple(tuple(hidden.pop() for _ in pile) for pile in original.down)
    return replace(original, down=down, stock=tuple(hidden))


async def lay_out(database, round_id, text):
    """Put a position on a saved round's table."""
    async with writing(database) as db:
        await db.execute(
            "UPDATE rounds SET position = :position, suits = :suits WHERE id = :id",
            position=str(text),
            suits=Position.parse(str(text)).suits,
            id=round_id,
        )


async def saved(database, table):
    """The row behind a table, with the hidden cards and secret number that the table lacks."""
    row = await database.quick.fetch_one("SELECT * FROM rounds WHERE id = :id", id=table.id)
    return read_round(row)


async def exported(games, player):
    return json.loads((await games.exports.make(player, 10**9)).data)


@contextmanager
def refused(words, error=SpiderError):
    """The player is refused, with these words among those said."""
    with pytest.raises(error) as refusal:
        yield
    assert words in say(refusal.value.reason)


# Column 6 can go to column 5 only as a pile move, and another Q♠ is buried in column 2.
TWO_QUEENS = (
    "jd as 3D 2H AH AD 3H 2C AD / KS QS JS TS 9S 6C 5C 4C 3C / 7c 4s ks qc 6d 6D 5D / "
    "8s 4d 4d 8s 9C 3S 2S AS KD QD JD TD 9D 8D 7S 6S 5S 4S 3D / 7d 2d tc KC / QS JH / 5s 9H / "
    "jc 3s 5d 7s 6H 5H / - / 8h th ac 7D 6S TS 9S QD 9D 8D | kh 7h 2s kd 2d 8c js td qh 4h"
)
