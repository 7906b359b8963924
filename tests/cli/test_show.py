"""`spiderbot show`."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from bot.cli.main import main
from tests.samples import RULES, position


@pytest.fixture
def show(capsys, monkeypatch):
    monkeypatch.setenv("SOLVER_WORKERS", "0")

    def run(*args):
        try:
            code = main(["show", *args])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", RULES, ids=lambda case: case["name"])
def test_the_json_holds_the_recorded_outcome(show, case):
    code, out, err = show("--position", case["position"], "--moves", case["moves"], "--json")
    if case["expect"] is None:
        assert (code, out, err.count("\n")) == (2, "", 1)
        return
    facts = json.loads(out)
    facts["legal_moves"].sort()
    assert {key: facts[key] for key in case["expect"]} == case["expect"]
    assert facts["dead_end"] == case.get("dead_end", False)


def test_a_hint_is_a_legal_move_or_null(show):
    facts = json.loads(show("--suits", "4", "--deal", "#1", "--hint", "--json")[1])
    assert facts["hint"] in facts["legal_moves"]
    assert json.loads(show("--position", position("lost:"), "--hint", "--json")[1])["hint"] is None


def test_it_prints_a_board_and_saves_a_picture(show, tmp_path):
    code, out, _ = show("--suits", "4", "--deal", "1", "--hint", "--png", str(tmp_path / "a.png"))
    assert (code, "8♥" in out, out.count("Hint")) == (0, True, 1)
    assert Image.open(tmp_path / "a.png").width >= 900


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ([], "--deal --position is required"),
        (["--deal", "1"], "needs --suits"),
        (["--suits", "3", "--deal", "1"], "invalid choice"),
        (["--suits", "1", "--deal", "0"], "deal number"),
        (["--position", "KS\nKS"], "position needs"),
        (["--suits", "1", "--deal", "1", "--moves", "1-2"], "needs a 9"),
        (["--suits", "1", "--deal", "1", "--png", "no/such/folder.png"], "cannot be saved"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(show, args, reason):
    code, out, err = show(*args)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_it_starts_without_discord_or_numba():
    script = (
        "import sys; from bot.cli.main import main;"
        "main(['show', '--suits', '1', '--deal', '1', '--json']);"
        "print(sorted({'discord', 'numba', 'numpy', 'PIL', 'aiohttp'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "[]"
