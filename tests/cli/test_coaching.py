"""`spiderbot review` and `grade`, with a real worker."""

import json

import pytest

from engine import Round
from tests.cli.test_searching import planner, run, searches

__all__ = ["planner", "run"]


@searches
def test_a_review_counts_undos_as_steps_and_its_better_lines_replay(run):
    line = ["d", "u", "8-1", "u", "d", "d"]
    code, out, _ = run("review", "--suits", "4", "--deal", "1", "--moves", " ".join(line), "--json")
    moments = json.loads(out)["moments"]
    assert (code, sorted(moment["step"] for moment in moments)) == (0, [5, 6])
    for moment in moments:
        Round.deal(1, 4).play(" ".join(line[: moment["step"] - 1])).play(moment["better"])
        assert (moment["played"], moment["contrast"]) == ("d", "turn")
    assert 0 <= json.loads(out)["accuracy"] < 50
    costs = [moment["odds_better"] - moment["odds_played"] for moment in moments]
    assert costs[0] >= costs[1] > 0


@searches
def test_grade_prints_a_line_for_each_deal(run):
    code, out, _ = run("grade", "--suits", "1", "--deal", "1-2", "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert (code, [result["deal"] for result in results]) == (0, ["1", "2"])
    assert {result["grade"] for result in results} <= {"easy", "medium", "hard"}


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("review --suits 4 --deal 1", "--moves"),
        ("review --suits 4 --deal 1-2 --moves d", "deal number"),
        ("review --suits 4 --deal 1 --moves d,u,u", "Step 3"),
        ("review --suits 4 --deal 1 --moves banana", "not a move"),
        ("grade --deal 1", "Give --suits"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, args, reason):
    code, out, err = run(*args.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
