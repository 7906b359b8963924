"""The fit that turns the network's opinion into odds."""

import random

import pytest

pytest.importorskip("numba")

from solver.hints.fair_search import chance_of
from training.odds import Case, fit_calibration


def test_the_fit_finds_how_gloomy_a_network_is():
    dice = random.Random(0)
    costs = [dice.randint(-30_000, 30_000) for _ in range(5000)]
    cases = [Case(cost, dice.random() < chance_of(cost - 7000)) for cost in costs]
    assert fit_calibration(cases) == pytest.approx({"slope": 1, "offset": -7000}, rel=0.15)
