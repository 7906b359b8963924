"""Which puzzle comes next."""

from itertools import groupby

import pytest

from bot.games.coach.puzzle_book import puzzle
from bot.games.coach.puzzle_choice import daily_puzzle, next_puzzle
from bot.model.records import PuzzleOutcome, PuzzleResult
from engine.cards import MODES


def given(suits, outcomes):
    results = []
    for outcome in outcomes:
        results.append(PuzzleResult(suits, next_puzzle(suits, results), outcome))
    return [result.number for result in results]


@pytest.mark.parametrize("suits", MODES)
def test_puzzles_grow_harder_and_easier_with_the_player_and_mix_their_goals(suits):
    numbers = given(suits, [PuzzleOutcome.FIRST_TRY] * 12 + [PuzzleOutcome.MISSED] * 12)
    lengths = [len(puzzle(suits, number).line) for number in numbers]
    assert lengths[0] == 3
    assert lengths[11] >= 6
    assert lengths[-1] <= 4
    goals = groupby(puzzle(suits, number).goal for number in numbers)
    assert max(len(list(same)) for _, same in goals) <= 3
    assert len(set(numbers)) == len(numbers)


def test_a_player_who_has_met_every_puzzle_gets_one_that_they_did_not_solve():
    results = [PuzzleResult(1, number, PuzzleOutcome.FIRST_TRY) for number in range(1, 321)]
    assert next_puzzle(1, results) in range(1, 321)
    results[6] = PuzzleResult(1, 7, PuzzleOutcome.MISSED)
    assert next_puzzle(1, results) == 7


def test_no_days_puzzle_comes_twice_in_half_a_year():
    assert len({daily_puzzle(day) for day in range(20_800, 20_980)}) == 180
