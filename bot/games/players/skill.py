"""
The arithmetic of a server's rating. It is pure: the same contests give the same ratings.

A contest is a duel between each two of its players, which openskill rates. A player's change is
the mean of their duels, and shrinks as what they have won from that opponent, or lost to them,
nears `MOST_FROM_ONE`. That is counted net, so a rival who starts to win gets full value at once.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.model.ratings import Entrant, Rating, RatingChange

START = 1000
MOST_FROM_ONE = 50
"""From one opponent, or from all provisional ones together, since accounts cost nothing."""
SETTLING_CONTESTS, SETTLING_DAYS = 5, 3
"""A rating is provisional until its player has made progress in so many, on so many days."""

_MODEL = BradleyTerryFull(mu=START, sigma=80, beta=100, tau=5)
_NEWCOMERS = 0
"""Stands for every provisional opponent."""
_LARGEST_WHOLE_FIELD, _HEAT = 12, 6


@dataclass(slots=True)
class Skill:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    contests: int = 0
    days: int = 0
    last_day: int | None = None
    taken: dict[int, float] = field(default_factory=dict)
    """Points won from each opponent, less those lost to them."""

    @property
    def provisional(self) -> bool:
        return self.contests < SETTLING_CONTESTS or self.days < SETTLING_DAYS

    @property
    def shown(self) -> Rating:
        # The mean alone: taking off the doubt would pay for playing often, even for losing.
        return Rating(round(self.mu), self.provisional)


class _Duel(NamedTuple):
    """As one of its two players sees it."""

    opponent: int
    gain: float
    sigma: float


def heats(order: Sequence[Entrant]) -> Iterator[Sequence[Entrant]]:
    """A large field is dealt out by place, so that the work grows only in step with its size."""
    count = 1 if len(order) <= _LARGEST_WHOLE_FIELD else math.ceil(len(order) / _HEAT)
    return (order[first::count] for first in range(count))


def rate(skills: dict[int, Skill], heat: Sequence[Entrant], day: int) -> dict[int, RatingChange]:
    """Bring `skills` up to date with a heat, whose best player is first."""
    duels: defaultdict[int, list[_Duel]] = defaultdict(list)
    for pair in combinations(heat, 2):
        if not pair[0].progressed:
            continue
        before = [skills.setdefault(one.player, Skill()) for one in pair]
        after = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in before])
        for side, other in ((0, 1), (1, 0)) if pair[1].progressed else ((1, 0),):
            opponent = _NEWCOMERS if before[other].provisional else pair[other].player
            (rated,) = after[side]
            duel = _Duel(opponent, rated.mu - before[side].mu, rated.sigma)
            duels[pair[side].player].append(duel)
    changes = {}
    for player, progressed in heat:
        if own := duels.get(player):
            skill = skills[player]
            was = skill.shown.rating
            _learn(skill, own)
            if progressed:
                skill.contests += 1
                skill.days += day != skill.last_day
                skill.last_day = day
            now = skill.shown
            changes[player] = RatingChange(now.rating, now.rating - was, now.provisional)
        elif player in skills and not skills[player].taken:
            del skills[player]  # beating only those who hardly moved earns no rating
    return changes


def _learn(skill: Skill, duels: Sequence[_Duel]) -> None:
    gains: defaultdict[int, float] = defaultdict(float)
    for duel in duels:
        gains[duel.opponent] += duel.gain / len(duels)
    for opponent, gain in gains.items():
        taken = skill.taken.get(opponent, 0.0)
        room = MOST_FROM_ONE - (taken if gain > 0 else -taken)
        allowed = math.copysign(min(abs(gain) * min(1, room / MOST_FROM_ONE), room), gain)
        skill.taken[opponent] = taken + allowed
        skill.mu += allowed
    skill.sigma = fmean(duel.sigma for duel in duels)
