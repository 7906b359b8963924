"""The recorded cases, and rounds played at random."""

import json
import random
from dataclasses import replace
from pathlib import Path

from engine import Position, Round, Status
from engine.ranking import ranked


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
    async with database.transaction() as db:
        await db.execute(
            "UPDATE rounds SET position = :position, suits = :suits WHERE id = :id",
            position=str(text),
            suits=Position.parse(str(text)).suits,
            id=round_id,
        )
