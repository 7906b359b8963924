"""
Plays fair games with the network, and keeps what it should have said along the way.

The end of each plan and the end of a rival are shown the same next cards, so the difference in how
they fare owes little to luck. Two positions from inside the search teach it which to go on from.
"""

from typing import NamedTuple

import numpy as np

from benchmarks.fitting.examples import (
    AFTER_CHOSEN,
    AFTER_RIVAL,
    AHEAD,
    ASIDE,
    CHOSEN,
    RIVAL,
    describe,
)
from benchmarks.fitting.jit import compiled
from benchmarks.fitting.luck import DECKS, MOST_SHOWN, chance_of, other_decks, usual_chance
from engine.cards import KING
from engine.view import COLUMNS
from solver.search.beam import SLOT, WORST
from solver.search.compiling import Record, wide
from solver.search.foresight import ENDS, WIN, glance, has_turned, look_ahead
from solver.search.imagining import imagine
from solver.search.network import DRAWING, GOING_ON, STARTING, TURNED

MOST_PLANS = 50

_LONG_COLUMNS = 4
_RIVALS = 16
_STUCK_WIDTH, _STUCK_PATIENCE = 4, 8  # the first is times the beam's own
_HOPELESS_MESS = 800
_WON = 0.9999
PLAYED_OUT = 5  # games that are as good as won are slow, so only one in so many goes on


class Manner(NamedTuple):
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
def look(searches: Record, manner: Manner) -> float:
    """Search, and return the chance of winning."""
    cost = look_ahead(searches, manner.width, manner.patience, wide(_RIVALS))
    if cost == WORST and not searches[0].complete:
        width = _STUCK_WIDTH * manner.width
        cost = look_ahead(searches, width, wide(_STUCK_PATIENCE), wide(_RIVALS))
    if cost == WORST:
        return float(manner.comfort * max(1 - searches[0].least_mess / _HOPELESS_MESS, 0) ** 2)
    return min(chance_of(cost), _WON)


@compiled
def follow(
    searches: Record,
    ends: Record,
    cards: tuple[Record, Record],
    outs: Record,
    manner: Manner,
    examples: tuple[Record, Record],
) -> int:
    """Show an end the true cards, and search on in `outs`. Returns how many were shown."""
    (deck, others), (end, after) = cards, examples
    draw = not has_turned(searches[0].store, ends[0])
    describe(searches[0], ends[0], wide(DRAWING if draw else TURNED), end)
    usual = usual_chance(searches, ends, draw, others, outs)
    shown = imagine(searches, ends, draw, deck, outs)
    luck = chance_of(glance(outs)) - usual
    describe(outs[0], outs[0].root, wide(STARTING), after)
    after.chance = after.outcome = look(outs, manner)
    end.chance = after.chance - luck
    return shown


@compiled
def fork(search: Record, end: Record, width: int, plan: Record) -> None:
    """Describe a position on the way to an end, and another that a full beam held beside it."""
    levels = np.zeros(search.beam_steps, np.int64)
    for step in range(1, search.beam_steps):
        levels[step] = levels[search.trail[step].parent] + 1
    sizes, way, step = np.bincount(levels), [], wide(end.parent)
    while step:
        if step < search.beam_steps and sizes[levels[step]] >= width:
            way.append(step)
        step = wide(search.trail[step].parent)
    plan[AHEAD].count = 0
    if way:
        ahead = way[np.random.randint(len(way))]
        aside = np.searchsorted(levels, levels[ahead]) + np.random.randint(sizes[levels[ahead]] - 1)
        describe(search, search.trail[ahead], wide(GOING_ON), plan[AHEAD])
        describe(search, search.trail[aside + (aside >= ahead)], wide(GOING_ON), plan[ASIDE])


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
def _play_plan(searches: Record, outs: Record, deck: Record, manner: Manner, plan: Record) -> int:
    """Try a rival plan, and then the best. Returns how many cards that shows."""
    search, others = searches[0], np.zeros((DECKS, MOST_SHOWN), np.uint8)
    best, rival = pick_ends(search, deck, others)
    fork(search, best[0], manner.width, plan)
    plan[RIVAL].count = plan[AFTER_RIVAL].count = 0
    if search.lanes[ENDS].size > 1:
        follow(searches, rival, (deck, others), outs, manner, (plan[RIVAL], plan[AFTER_RIVAL]))
    return follow(searches, best, (deck, others), outs, manner, (plan[CHOSEN], plan[AFTER_CHOSEN]))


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
    searches: Record, outs: Record, decks: Record, seed: int, manner: Manner, examples: Record
) -> tuple[int, float]:
    """Play a game with each deck. Returns the number of plans, and of wins less their luck."""
    np.random.seed(seed)
    count, wins = 0, 0.0
    for game, deck in enumerate(decks):
        rows = 1 + game % (manner.handicap + 1)
        lay_deal(searches[0].layout, deck, rows)
        first, used = count, rows * COLUMNS
        chance = look(searches, manner)
        enough = manner.sure if game % PLAYED_OUT else 1
        while goes_on(searches[0]) and chance < enough:
            used += _play_plan(searches, outs, deck[used:], manner, examples[count])
            chance = examples[count, AFTER_CHOSEN].chance
            searches, outs, count = outs, searches, count + 1
        wins += chance if searches[0].best_end < WORST else 0
        wins -= carry_back(examples[first:count], chance, manner.carry)
    return count, wins
