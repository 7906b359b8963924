"""Chooses among rival plans by showing each the same imagined cards, and dropping the worst."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from engine.cards import KING
from solver.search.scouting import Ending, Scout, chance_of

MOVE_COST = 0.002
"""Off the log-odds: it keeps moves that gain next to nothing out of a plan."""
_PATIENCE = 3
_TRUST = 0.85  # the most of a rival's worth that comes from searches after imagined cards
_CARD_DOUBT, _DRAW_DOUBT = 2, 20  # so many of those count for as much as the network
_GLANCES_SHARE = 0.7  # of what the network says of a draw; the rest is its word before the draw


class Effort(NamedTuple):
    width: int
    rivals: int
    """The most plans that are searched on from, with imagined cards."""
    rounds: int
    """Of thirteen imagined cards, for plans that turn one."""
    reply_width: int
    work: int
    """No more cards are imagined once the replies have rated so many positions."""
    margin: float
    """A way to turn a card whose log-odds are this much worse than the best is no rival."""
    glances: int = 64
    """Imagined draws that the network rates with no search."""
    draw_work: int = 0
    """As `work`, for the replies to some of those draws."""


def best_turn(scout: Scout, rivals: list[Ending], effort: Effort) -> Ending:
    """Of plans that turn a card."""
    totals, limit, tries = {rival.cost: 0.0 for rival in rivals}, scout.work + effort.work, 0

    def worth(rival: Ending) -> float:
        own, tried = chance_of(rival.cost), totals[rival.cost] / tries - _toll(rival)
        return own + _TRUST * tries / (tries + _CARD_DOUBT) * (tried - own)

    for deck in itertools.islice(scout.decks(draw=False), effort.rounds * KING):
        tries += 1
        for rival in rivals:
            totals[rival.cost] += chance_of(scout.reply(rival, deck, effort.reply_width, _PATIENCE))
        if scout.work > limit:
            break
        if tries % KING == 0:
            rivals = _thin(rivals, worth)
    return max(rivals, key=worth)


def best_draw(scout: Scout, rivals: list[Ending], effort: Effort) -> Ending:
    """
    Of plans that end in a draw.

    Ten cards bring more luck than a few searches can average out. So many draws are glanced at, and
    the searches only measure what a glance misses.
    """
    decks = scout.draw_decks(effort.glances)
    glances = {rival.cost: scout.glances(rival, decks) for rival in rivals}
    missed, limit, tries = dict.fromkeys(glances, 0.0), scout.work + effort.draw_work, 0

    def worth(rival: Ending) -> float:
        own, glanced = chance_of(rival.cost), float(glances[rival.cost].mean()) - _toll(rival)
        said, tried = own + _GLANCES_SHARE * (glanced - own), missed[rival.cost] / max(tries, 1)
        return said + _TRUST * tries / (tries + _DRAW_DOUBT) * (glanced + tried - said)

    rivals = sorted(rivals, key=worth, reverse=True)[: effort.rivals]
    while tries < len(decks) and scout.work < limit:
        for rival in rivals:
            cost = scout.reply(rival, decks[tries], effort.reply_width, _PATIENCE)
            missed[rival.cost] += chance_of(cost) - glances[rival.cost][tries]
        tries += 1
        if tries % (2 * KING) == 0:
            rivals = _thin(rivals, worth)
    return max(rivals, key=worth)


def _toll(rival: Ending) -> float:
    """What the plan's moves take off its chance."""
    own = chance_of(rival.cost)
    return MOVE_COST * int(rival.nodes["depth"][0]) * own * (1 - own)


def _thin(rivals: list[Ending], worth: Callable[[Ending], float]) -> list[Ending]:
    return sorted(rivals, key=worth, reverse=True)[: max(len(rivals) * 2 // 3, 2)]
