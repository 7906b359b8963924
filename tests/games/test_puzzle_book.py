"""The puzzles that ship, checked by the rules alone."""

import hashlib
import json

import pytest

from bot.cli.main import main
from bot.games.coach.puzzle_book import NUMBERS, puzzle
from engine import Position, Round
from engine.puzzles import Goal, Puzzle, quiet_moves
from training.puzzles import greens_solve, ranking_solves

DIGESTS = {1: "9c920fe2b6b42fa7", 2: "849e7e6d44db6a87", 4: "7dd1d1db214d1d2d"}
modes = pytest.mark.parametrize("suits", DIGESTS)


def printed(capsys, suits, numbers):
    assert main(["puzzle", "--suits", str(suits), "--number", numbers, "--json"]) == 0
    return capsys.readouterr().out


def fewest_moves(found):
    level = {found.position.view}
    seen = set(level)
    for moves in range(1, len(found.line) + 1):
        level = {view.after(move) for view in level for move in quiet_moves(view)} - seen
        if any(map(found.is_solved, level)):
            return moves
        seen |= level
    return None


@modes
def test_a_number_keeps_its_puzzle_and_each_answer_reaches_its_goal(capsys, suits):
    text = printed(capsys, suits, "1-320")
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[suits]
    book = [json.loads(line) for line in text.splitlines()]
    for facts in book:
        start = Round(Position.parse(facts["position"], suits))
        end = start.play(facts["line"])
        assert end.moves == facts["moves"]
        assert not any(step.showed_card for step in end.history)
        if facts["goal"] == "run":
            assert end.runs == start.runs + 1
        else:
            assert not start.view.empty_columns
            assert end.view.empty_columns
    lengths = [facts["moves"] for facts in book]
    assert (lengths[0], lengths[-1], sorted(lengths)) == (3, 9 if suits == 1 else 12, lengths)
    assert {facts["goal"] for facts in book} == set(Goal)


@modes
def test_no_answer_is_shorter(suits):
    for number in (1, 2, 3, 50, 51, 100):
        assert fewest_moves(puzzle(suits, number)) == len(puzzle(suits, number).line)


@modes
def test_the_quick_rankings_fail(suits):
    for found in (puzzle(suits, number) for number in NUMBERS[::16]):
        assert Puzzle.from_record(found.record, suits) == found
        assert not ranking_solves(found)
        assert not greens_solve(found, found.position.view, len(found.line))


def test_the_quick_rankings_would_be_caught_solving_a_last_move():
    found = next(puzzle(1, n) for n in NUMBERS if puzzle(1, n).goal is Goal.RUN)
    position = Round(found.position).play(" ".join(map(str, found.line[:-1]))).position
    easy = Puzzle(position, found.goal, found.line[-1:] * 3)
    assert ranking_solves(easy)
    assert greens_solve(easy, position.view, 3)


@pytest.mark.parametrize("numbers", ["0", "321", "1-321", "9-3", "x", "", "1" * 30])
def test_a_number_that_no_puzzle_has_is_refused_in_one_line(capsys, numbers):
    assert main(["puzzle", "--suits", "1", "--number", numbers]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
