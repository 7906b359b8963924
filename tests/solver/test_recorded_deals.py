"""The shipped weights play as they did when `training.recorded_deals` was last run."""

import json

import pytest

pytest.importorskip("numba")

from engine.cards import MODES
from training.recorded_deals import DEALS, RECORDING, play


@pytest.mark.usefixtures("planner")
@pytest.mark.parametrize("suits", MODES)
def test_a_few_fixed_deals_are_played_as_recorded(suits):
    recorded = [deal for deal in json.loads(RECORDING.read_bytes()) if deal["suits"] == suits]
    assert [play(number, suits) for number in DEALS] == recorded
