"""`spiderbot solve`, `autoplay` and `show --hint`, with real workers."""

import json
import re
import sys

import pytest

from bot.cli.main import main
from engine import Round, Status
from solver import client
from solver.workers import process
from tests.samples import position
from tests.solver.compiled import planner

__all__ = ["planner"]
searches = pytest.mark.usefixtures("planner")


@pytest.fixture
def run(capsys):
    def command(*args):
        try:
            code = main(args)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return command


@searches
def test_solve_prints_a_winning_line_of_json_for_each_deal(run):
    code, out, err = run("solve", "--suits", "2", "--deal", "7-8", "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert [(r["deal"], r["result"]) for r in results] == [("7", "won"), ("8", "won")]
    for result in results:
        assert Round.deal(int(result["deal"]), 2).play(result["line"]).status is Status.WON
        assert result["seconds"] > 0


@searches
def test_solve_says_when_a_position_cannot_be_won(run):
    code, out, _ = run("solve", "--position", position("dead end"), "--json")
    result = json.loads(out)
    assert (code, result["deal"], result["result"], result["line"]) == (0, None, "unwinnable", "")


@searches
def test_out_of_time_is_not_unwinnable_and_a_terminal_gets_a_bar(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    code, out, err = run("solve", "--suits", "4", "--deal", "1-2", "--seconds", "1e-9")
    assert (code, "0/2" in err) == (0, True)
    assert re.sub(r" \(\S+ s\)", "", out).splitlines() == [
        "Deal 1: no way found",
        "Deal 2: no way found",
        "Won 0 of 2 deals (0.0%).",
    ]


@searches
@pytest.mark.thorough
def test_autoplay_plays_a_legal_line_and_show_hints_at_its_next_move(run):
    code, out, err = run("autoplay", "--suits", "1", "--deal", "3", "--json")
    result = json.loads(out)
    assert (code, err, result["deal"], result["won"]) == (0, "", "3", True)
    assert Round.deal(3, 1).play(result["line"]).status is Status.WON

    *played, following = result["line"].split()[:30]
    moves = " ".join(played)
    code, out, _ = run("show", "--suits", "1", "--deal", "3", "--moves", moves, "--hint", "--json")
    assert (code, json.loads(out)["hint"]) == (0, following)


@pytest.mark.parametrize("command", ["solve", "autoplay"])
def test_a_worker_that_cannot_start_exits_with_1(run, monkeypatch, tmp_path, command):
    monkeypatch.setattr(client, "has_numba", lambda: True)
    monkeypatch.setattr(process, "COMMAND", (str(tmp_path / "missing"),))
    code, out, err = run(command, "--suits", "1", "--deal", "1")
    assert (code, out) == (1, "")
    assert "The solver stopped working" in err


@pytest.mark.parametrize("command", ["solve", "autoplay"])
def test_without_numba_a_search_says_so_in_one_line(run, monkeypatch, command):
    monkeypatch.setattr(client, "has_numba", lambda: False)
    code, out, err = run(command, "--suits", "1", "--deal", "1")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "needs Numba" in err


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("solve", "Give --suits and --deal, or --position"),
        ("solve --deal 1", "Give --suits"),
        ("solve --suits 3 --deal 1", "invalid choice"),
        ("solve --suits 1 --deal 0", "deal number"),
        ("solve --suits 1 --deal 1-", "deal number"),
        ("solve --suits 1 --deal 1-2-3", "deal number"),
        ("solve --suits 1 --deal 9-2", "2-9"),
        ("solve --suits 1 --deal 1 --seconds 0", "--seconds"),
        ("solve --suits 1 --deal 1 --seconds nan", "--seconds"),
        ("solve --suits 1 --deal 1 --seconds soon", "--seconds"),
        ("solve --position KS", "position needs"),
        ("solve --position KS --deal 1", "not both"),
        ("autoplay --suits 1", "Give --suits and --deal"),
        ("autoplay --suits 1 --deal one", "deal number"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, args, reason):
    code, out, err = run(*args.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
