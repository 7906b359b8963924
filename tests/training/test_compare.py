"""When a comparison of two versions stops, and what it says."""

import random
from statistics import pstdev

import pytest

pytest.importorskip("numba")

from engine import Round, Status
from solver.hints.fair_search import FairSearch
from tests.solver.compiled import planner
from training.auto_lines import auto_line, planner_at
from training.compare import decide, merit

__all__ = ["planner"]


def verdict(gain, seed, level=0.05, most=1000):
    chance = random.Random(seed)
    *_, last = decide(iter(lambda: chance.gauss(gain, 0.25), None), level, most)
    return last.verdict(level), last.deals


@pytest.mark.parametrize(("gain", "said"), [(0.15, "stronger"), (-0.15, "weaker"), (0, "level")])
def test_it_stops_as_soon_as_it_can_say(gain, said):
    found, deals = verdict(gain, seed=1)
    assert found.endswith(said)
    assert deals < (100 if gain else 1000)


def test_it_gives_up_at_its_limit():
    assert verdict(0, seed=1, level=0.001, most=60) == (None, 60)


@pytest.mark.thorough
def test_taking_luck_off_narrows_the_spread(planner):
    search, quick = FairSearch(), planner_at(0.002)
    lines = {number: auto_line(quick, number, 4) for number in range(1, 13)}
    wins = [Round.deal(n, 4).play(line).status is Status.WON for n, line in lines.items()]
    merits = [merit(search, number, 4, line) for number, line in lines.items()]
    assert pstdev(merits) < pstdev(map(float, wins))
