"""Chooses among rival plans by showing each the same imagined cards, and dropping the worst."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.cards import KING
from solver.search.scouting import Ending, Scout, chance_of

MOVE_COST = 0.002
"""Off the log-odds: it keeps moves that gain next to nothing out of a plan."""
_PATIENCE = 5
_TRUST = 0.85  # the most of a rival's worth that comes from searches after imagined cards
_DRAW_DOUBT = 20  # so many searched draws count for as much as the network
_GLANCES_SHARE = 0.7  # of what the network says of a draw; the rest is its word before the draw
_WIDER = 4  # each round's replies, than those of the round before
_LEAD = 0.24  # log-odds behind the best at which a rival is dropped; half of it after each round


class Effort(NamedTuple):
    width: int
    rivals: int
    """The most plans that get to the searches after a draw, or to a second round."""
    rounds: int
    """For plans that turn a card. A round tries every card that it could be."""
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
    """
    Of plans that turn a card.

    Each card that it could be is glanced at. For as long as rivals stay close, searches then take
    the place of the glances, the likeliest card first, and wider ones take the place of those.
    """
    decks, shares = scout.card_decks()
    chances = {rival.cost: scout.glances(rival, decks) for rival in rivals}
    tolls, limit = {rival.cost: _toll(rival) for rival in rivals}, scout.work + effort.work

    def worth(rival: Ending) -> float:
        own, tried = chance_of(rival.cost), float(chances[rival.cost] @ shares) - tolls[rival.cost]
        return own + _TRUST * (tried - own)

    for turn in range(effort.rounds):
        rivals = sorted(rivals, key=worth, reverse=True)[: effort.rivals if turn else None]
        bar = worth(rivals[0]) - _LEAD / 2**turn * _swing(rivals[0])
        rivals = [rival for rival in rivals if worth(rival) >= bar]
        for card in np.argsort(-shares, kind="stable"):
            if len(rivals) == 1 or scout.work > limit:
                break
            for rival in rivals:
                cost = scout.reply(rival, decks[card], effort.reply_width * _WIDER**turn, _PATIENCE)
                chances[rival.cost][card] = chance_of(cost)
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


def _swing(rival: Ending) -> float:
    """How far its chance moves with its log-odds."""
    own = chance_of(rival.cost)
    return own * (1 - own)


def _toll(rival: Ending) -> float:
    """What the plan's moves take off its chance."""
    return MOVE_COST * int(rival.nodes["depth"][0]) * _swing(rival)


def _thin(rivals: list[Ending], worth: Callable[[Ending], float]) -> list[Ending]:
    return sorted(rivals, key=worth, reverse=True)[: max(len(rivals) * 2 // 3, 2)]
