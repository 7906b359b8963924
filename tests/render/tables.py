"""Positions for the tests, from the recorded cases, from notation and at random."""

import json
import random
from io import BytesIO
from pathlib import Path

from PIL import Image

from engine import Position, Round
from engine.cards import BLOCKS, CARDS, Card
from engine.moves import DRAW, Step
from engine.view import View
from render.scene import Scene

_CASES = Path(__file__).parent.parent / "cases"


def recorded(name):
    cases = json.loads((_CASES / "rules.json").read_bytes())
    return Round(Position.parse(next(c for c in cases if c["name"].startswith(name))["position"]))


def pile(codes):
    return tuple(CARDS[code] for code in codes.split())


def table(*columns, hidden=(), draws=0, finished=()):
    """A view whose first columns hold these cards, and whose others are empty."""
    piles = tuple(pile(codes) for codes in (*columns, *[""] * 10)[:10])
    return View(piles, (*hidden, *[0] * 10)[:10], draws, 4, finished)


def random_view(seed):
    """The whole pack on the table, often far more lopsided than play could make it."""
    chance = random.Random(seed)
    suits = chance.choice([1, 2, 4])
    pack = [Card(rank, suit) for suit in BLOCKS[suits] for rank in range(13, 0, -1)]
    longest = chance.choice([1, 3, 12])
    runs = []
    while pack:
        size = chance.randint(1, longest)
        runs.append(pack[:size])
        del pack[:size]
    chance.shuffle(runs)
    columns = [[] for _ in range(10)]
    used = chance.sample(range(10), chance.choice([1, 3, 8, 10, 10]))
    for run in runs:
        columns[chance.choice(used)] += run
    most_hidden = chance.choice([0, 5, 40])
    hidden = tuple(chance.randint(0, min(most_hidden, max(0, len(c) - 1))) for c in columns)
    piles = tuple(tuple(cards[down:]) for cards, down in zip(columns, hidden, strict=True))
    return View(piles, hidden, chance.randint(0, 5), suits, ())


def busiest(view):
    """The scene with the most to say about a view."""
    last = Step(DRAW, ((0, CARDS["AS"].suit),) * 2, tuple(range(10)))
    hint = view.card_moves[-1] if view.card_moves else DRAW
    return Scene(view, 999_999, 1300, 3_599_999, last, hint, 9, "dead_end")


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")
