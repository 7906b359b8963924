"""
Plays one stage of a game, from a draw to the next, for a network that knows only that stage.

The last stage is learnt first. Each earlier one ends at its draw, and is worth what the network of
the stage after it says.
"""

import numpy as np

from engine.view import COLUMNS
from solver.compiled.beam import SLOT
from solver.compiled.compiling import Record
from solver.compiled.rules import NODE
from solver.compiled.vectors import copy_record
from solver.hints.kernels import ENDS, glance, has_turned, imagine
from training.networks.examples import AFTER_CHOSEN, AFTER_RIVAL, CHOSEN, RIVAL
from training.networks.jit import compiled
from training.networks.selfplay import (
    DECKS,
    MOST_SHOWN,
    PLAYED_OUT,
    PlayStyle,
    carry_back,
    chance_of,
    follow,
    fork,
    goes_on,
    lay_deal,
    look,
    pick_ends,
)

_STRIDE = 5  # through the other decks, so that the first few are spread over the ranks


@compiled
def find_tables(
    pair: tuple[Record, Record],
    pack: Record,
    seed: int,
    style: PlayStyle,
    late: int,
    tables: Record,
) -> None:
    """Fill `tables` from undecided games, each just before one of the `late` last draws."""
    np.random.seed(seed)
    (searches, outs), found = pair, 0
    while found < len(tables):
        deck, rows = np.random.permutation(pack), 1 + np.random.randint(style.handicap + 1)
        lay_deal(searches[0].layout, deck, rows)
        used = rows * COLUMNS
        while look(searches, style) < style.sure and goes_on(searches[0]):
            lane = searches[0].lanes[ENDS]
            best = lane.nodes[lane.heap[: lane.size].min() & SLOT :]
            draw = not has_turned(searches[0].store, best[0])
            if draw and searches[0].layout.draws <= late and found < len(tables):
                imagine(searches, best, False, deck, outs)
                copy_record(outs[0].layout, tables[found])
                found += 1
            used += imagine(searches, best, draw, deck[used:], outs)
            searches, outs = outs, searches


@compiled
def _draw_onto(table: Record, spare: Record, searches: Record) -> Record:
    """Lay the table out with a random draw on it. Returns the rest of the cards."""
    pack = np.repeat(np.arange(len(table.unseen)), table.unseen).astype(np.uint8)
    deck, root = np.random.permutation(pack), np.zeros(1, NODE)
    copy_record(table, spare[0].layout)
    glance(spare)
    copy_record(spare[0].root, root[0])
    return deck[imagine(spare, root, True, deck, searches) :]


@compiled
def _try_end(
    three: tuple[Record, Record, Record],
    ends: Record,
    cards: tuple[Record, Record],
    style: PlayStyle,
    examples: tuple[Record, Record],
) -> int:
    """As `follow`, but a draw is left to the next stage's search, and then it returns 0."""
    (searches, outs, later), (end, after) = three, examples
    if has_turned(searches[0].store, ends[0]):
        return follow(searches, ends, cards, outs, style, examples)
    follow(searches, ends, cards, later, style, examples)
    surprise, odds = after.chance - chance_of(glance(later)), chance_of(searches[0].best_end)
    tries = max(round(style.draw_tries * 2 * np.sqrt(odds * (1 - odds))), 1)
    for turn in range(1, tries):
        imagine(searches, ends, True, cards[1][_STRIDE * turn % DECKS], later)
        end.chance += (look(later, style) - chance_of(glance(later)) - surprise) / tries
    after.count = 0
    return 0


@compiled
def play_stages(
    three: tuple[Record, Record, Record],
    tables: Record,
    seed: int,
    style: PlayStyle,
    examples: Record,
) -> tuple[int, float]:
    """
    Play on from each table, with two searches for this stage and one for the next.

    Returns the number of plans, and of wins less their luck.
    """
    np.random.seed(seed)
    (searches, outs, later), others = three, np.zeros((DECKS, MOST_SHOWN), np.uint8)
    count, wins = 0, 0.0
    for game in range(len(tables)):
        deck, first, shown = _draw_onto(tables[game], outs, searches), count, 1
        chance, enough = look(searches, style), style.sure if game % PLAYED_OUT else 1
        while shown and goes_on(searches[0]) and chance < enough:
            plan, three = examples[count], (searches, outs, later)
            best, rival = pick_ends(searches[0], deck, others)
            fork(searches[0], best[0], style.width, plan)
            plan[RIVAL].count = plan[AFTER_RIVAL].count = 0
            if searches[0].lanes[ENDS].size > 1:
                _try_end(three, rival, (deck, others), style, (plan[RIVAL], plan[AFTER_RIVAL]))
            shown = _try_end(three, best, (deck, others), style, (plan[CHOSEN], plan[AFTER_CHOSEN]))
            deck, chance = deck[shown:], plan[AFTER_CHOSEN].chance
            searches, outs, count = outs, searches, count + 1
        wins += chance - carry_back(examples[first:count], chance, style.carry)
    return count, wins
