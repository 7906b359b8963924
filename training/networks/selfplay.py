"""
Plays fair games with the network, and keeps what it should have said along the way.

The end of each plan and the end of a rival are shown the same next cards, so the difference in how
they fare owes little to luck. Two positions from inside the search teach it which to go on from.

*Luck* is how much better the cards were than they might have been. The network's glance at a table
foretells three quarters of what the cards change, and costs next to nothing. With that taken off,
one search teaches as much as several.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.compiled.beam import SLOT, WORST
from solver.compiled.compiling import Record, int64
from solver.hints.kernels import ENDS, WIN, glance, has_turned, imagine, look_ahead
from solver.hints.network import DRAWING, GOING_ON, SCALE, STARTING, TURNED
from training.networks.examples import (
    AFTER_CHOSEN,
    AFTER_RIVAL,
    AHEAD,
    ASIDE,
    CHOSEN,
    RIVAL,
    describe,
)
from training.networks.jit import compiled

DECKS = 3 * KING
"""A draw is tried with so many, and a card with the first thirteen."""
MOST_SHOWN = 2 * COLUMNS
MOST_PLANS = 50

_LONG_COLUMNS = 4
_RIVALS = 16
_STUCK_WIDTH, _STUCK_PATIENCE = 4, 8  # the first is times the beam's own
_HOPELESS_MESS = 800
_WON = 0.9999
PLAYED_OUT = 5  # games that are as good as won are slow, so only one in so many goes on


class PlayStyle(NamedTuple):
    width: int
    patience: int
    comfort: float
    """The most that a lost game is worth: without it, there is little to learn from one."""
    sure: float
    """The chance from which a game is as good as won. At 0.9 the network learns to fool itself."""
    carry: float = 0.6
    """The lambda of TD-lambda. More is noisier, but learns a new mode's early odds sooner."""
    handicap: int = 0
    """A game starts with up to so many draws made: one suit seldom gives a hard table otherwise."""
    draw_tries: int = 1
    """Searches that rate the draw which ends a stage, if the odds are even. Fewer do otherwise."""


@compiled
def chance_of(cost: int) -> float:
    return 1 / (1 + math.exp(cost / SCALE))


@compiled
def other_decks(unseen: Record, count: int, decks: Record) -> None:
    """Shuffle the start of `count` decks. In each thirteen, the first cards are spread by rank."""
    by_rank, size, offset = unseen[np.argsort(unseen & 15)], len(unseen), 0.0
    for row in range(count):
        if row % KING == 0:
            offset = np.random.random()
        pack = by_rank.copy()
        for at in range(min(size, MOST_SHOWN)):
            share = np.random.random() if at else (row % KING + offset) / KING
            pick = at + int(share * (size - at))
            decks[row, at], pack[pick] = pack[pick], pack[at]


@compiled
def usual_chance(searches: Record, ends: Record, draw: bool, decks: Record, outs: Record) -> float:
    """The mean of the glances at an end, with the cards of other decks showing."""
    total, count = 0.0, DECKS if draw else KING
    for row in range(count):
        imagine(searches, ends, draw, decks[row], outs)
        total += chance_of(glance(outs))
    return total / count


@compiled
def lay_deal(layout: Record, deck: Record, rows: int) -> None:
    """Lay out a game with so many rows of face-up cards."""
    layout.draws = 6 - rows
    layout.unseen[:] = 0
    layout.cards[:] = 0
    for card in deck[rows * COLUMNS :]:
        layout.unseen[card] += 1
    for place in range(COLUMNS):
        hidden = layout.hidden[place] = 4 + (place < _LONG_COLUMNS)
        layout.sizes[place] = hidden + rows
        for row in range(rows):
            layout.cards[place, hidden + row] = deck[row * COLUMNS + place]


@compiled
def look(searches: Record, style: PlayStyle) -> float:
    """Search, and return the chance of winning."""
    cost = look_ahead(searches, style.width, style.patience, int64(_RIVALS))
    if cost == WORST and not searches[0].complete:
        width = _STUCK_WIDTH * style.width
        cost = look_ahead(searches, width, int64(_STUCK_PATIENCE), int64(_RIVALS))
    if cost == WORST:
        return float(style.comfort * max(1 - searches[0].least_mess / _HOPELESS_MESS, 0) ** 2)
    return min(chance_of(cost), _WON)


@compiled
def follow(
    searches: Record,
    ends: Record,
    cards: tuple[Record, Record],
    outs: Record,
    style: PlayStyle,
    examples: tuple[Record, Record],
) -> int:
    """Show an end the true cards, and search on in `outs`. Returns how many were shown."""
    (deck, others), (end, after) = cards, examples
    draw = not has_turned(searches[0].store, ends[0])
    describe(searches[0], ends[0], int64(DRAWING if draw else TURNED), end)
    usual = usual_chance(searches, ends, draw, others, outs)
    shown = imagine(searches, ends, draw, deck, outs)
    luck = chance_of(glance(outs)) - usual
    describe(outs[0], outs[0].root, int64(STARTING), after)
    after.chance = after.outcome = look(outs, style)
    end.chance = after.chance - luck
    return shown


@compiled
def fork(search: Record, end: Record, width: int, plan: Record) -> None:
    """Describe a position on the way to an end, and another that a full beam held beside it."""
    levels = np.zeros(search.beam_steps, np.int64)
    for step in range(1, search.beam_steps):
        levels[step] = levels[search.trail[step].parent] + 1
    sizes, way, step = np.bincount(levels), [], int64(end.parent)
    while step:
        if step < search.beam_steps and sizes[levels[step]] >= width:
            way.append(step)
        step = int64(search.trail[step].parent)
    plan[AHEAD].count = 0
    if way:
        ahead = way[np.random.randint(len(way))]
        aside = np.searchsorted(levels, levels[ahead]) + np.random.randint(sizes[levels[ahead]] - 1)
        describe(search, search.trail[ahead], int64(GOING_ON), plan[AHEAD])
        describe(search, search.trail[aside + (aside >= ahead)], int64(GOING_ON), plan[ASIDE])


@compiled
def pick_ends(search: Record, deck: Record, others: Record) -> tuple[Record, Record]:
    """The search's best end and a rival. `others` is filled with decks to try on them."""
    lane = search.lanes[ENDS]
    ranked = np.sort(lane.heap[: lane.size])
    best = lane.nodes[ranked[0] & SLOT :]
    rival = lane.nodes[ranked[int(np.ceil((lane.size - 1) * np.random.random() ** 1.5))] & SLOT :]
    turns = has_turned(search.store, best[0]) and has_turned(search.store, rival[0])
    other_decks(deck, KING if turns else DECKS, others)
    return best, rival


@compiled
def _play_plan(searches: Record, outs: Record, deck: Record, style: PlayStyle, plan: Record) -> int:
    """Try a rival plan, and then the best. Returns how many cards that shows."""
    search, others = searches[0], np.zeros((DECKS, MOST_SHOWN), np.uint8)
    best, rival = pick_ends(search, deck, others)
    fork(search, best[0], style.width, plan)
    plan[RIVAL].count = plan[AFTER_RIVAL].count = 0
    if search.lanes[ENDS].size > 1:
        follow(searches, rival, (deck, others), outs, style, (plan[RIVAL], plan[AFTER_RIVAL]))
    return follow(searches, best, (deck, others), outs, style, (plan[CHOSEN], plan[AFTER_CHOSEN]))


@compiled
def carry_back(plans: Record, chance: float, carry: float) -> float:
    """Give each of a game's plans a part of how it ended. Returns the luck that it had."""
    luck = 0.0
    for at in range(len(plans) - 1, -1, -1):
        end, after = plans[at, CHOSEN], plans[at, AFTER_CHOSEN]
        luck += after.chance - end.chance
        chance = end.outcome = end.chance + carry * (chance - after.chance)
    return luck


@compiled
def goes_on(search: Record) -> bool:
    """Whether the search found a plan, but no win."""
    return bool(WIN // 2 < search.best_end < WORST)


@compiled
def play_games(
    searches: Record, outs: Record, decks: Record, seed: int, style: PlayStyle, examples: Record
) -> tuple[int, float]:
    """Play a game with each deck. Returns the number of plans, and of wins less their luck."""
    np.random.seed(seed)
    count, wins = 0, 0.0
    for game, deck in enumerate(decks):
        rows = 1 + game % (style.handicap + 1)
        lay_deal(searches[0].layout, deck, rows)
        first, used = count, rows * COLUMNS
        chance = look(searches, style)
        enough = style.sure if game % PLAYED_OUT else 1
        while goes_on(searches[0]) and chance < enough:
            used += _play_plan(searches, outs, deck[used:], style, examples[count])
            chance = examples[count, AFTER_CHOSEN].chance
            searches, outs, count = outs, searches, count + 1
        wins += chance if searches[0].best_end < WORST else 0
        wins -= carry_back(examples[first:count], chance, style.carry)
    return count, wins
