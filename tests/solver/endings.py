"""Small random endings, and a plain search through the engine to judge them by."""

import random

from engine import Position
from engine.cards import BLOCKS, Card
from engine.view import COLUMNS

NEEDS_A_SPLIT = (
    "as 4s 5s KS JS 4S 3S 2S AS / 6S 5H 4H 3H 2H / 7s 8s 9s KS QH JH TH 9H 8H / "
    "KH QH JH TH 9H 8H / ts qs qs ks JS TH 9S 8H / 4h 5h 6h 6S KH QH JS TS 9S 8S 7S 6S 5S / "
    "6H 5H 4H 3H 2H AH / 7h 7h 7h KH QS JH TS 9H 8S 7S 6H 5S 4S 3S 2S AH 3S 2S / AH / "
    "3H 2H AS | -"
)
"""No card turns unless a run is split for no gain that shows at once."""


def ending(seed, runs=(4, 5, 6)):
    chance = random.Random(seed)
    suits = chance.choice([1, 2, 4])
    blocks = chance.sample(list(BLOCKS[suits]), 8)
    left = chance.choice(runs)
    cards = [Card(rank, suit) for suit in blocks[:left] for rank in range(1, 14)]
    chance.shuffle(cards)
    stock = tuple(cards.pop() for _ in range(COLUMNS * chance.choice([0, 1])))
    piles = [tuple(cards[place::COLUMNS]) for place in range(COLUMNS)]
    hidden = [chance.randrange(len(pile) or 1) for pile in piles]
    down = tuple(pile[:count] for pile, count in zip(piles, hidden, strict=True))
    up = tuple(pile[count:] for pile, count in zip(piles, hidden, strict=True))
    return Position(down, up, stock, suits, tuple(sorted(blocks[left:])))


def reachable(start):
    seen, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        new = {here.apply(play)[0] for play in here.view.legal_moves} - seen
        seen |= new
        waiting += new
    return seen


def replay(position, line):
    for play in line:
        position, _ = position.apply(play)
    return position


def finish(steps, most=100_000):
    """What a search returns, within so many of its steps."""
    try:
        for _ in range(most):
            next(steps)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("The search goes on and on")
