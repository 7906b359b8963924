"""`spiderbot play`, from a pipe."""

import io

import pytest

from bot.cli.main import main
from bot.host.settings import data_dir
from tests.samples import winning_line


@pytest.fixture
def play(capsys, monkeypatch):
    monkeypatch.setenv("SOLVER_WORKERS", "0")

    def run(typed, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["play", *args]) == 0
        return capsys.readouterr().out

    return run


def test_a_round_is_resumed_and_won(play):
    line = winning_line(2)
    play("\r\n".join(line[:40]) + "\nq\nd\n", "--suits", "2", "--deal", "1")
    halfway = (data_dir() / "table.png").read_bytes()
    out = play(" ".join(line[40:]))
    assert "2 suits · Deal #1\n" in out
    assert "You won in 116 moves" in out
    assert (data_dir() / "table.png").read_bytes() != halfway


def test_the_keys(play):
    out = play("H\na\nnonsense\n1 1\n?\nn4\n", "--deal", "1")
    hinted = out.split("Hint: ")[1].split(" (")[0]
    assert f"Auto played {hinted}: turns a card." in out
    assert "“nonsense” is not a move" in out
    assert "already on column 1" in out
    assert "4 suits · Deal #" in out
    assert "\x1b" not in out
