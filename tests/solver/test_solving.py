"""The search that knows every card."""

import pytest

from engine import Position, Round
from engine.deals import deal
from solver.answers import Verdict
from solver.full_search import solving
from solver.full_search.solving import FullSearch, solve
from tests.samples import position, winning_line
from tests.solver.endings import ending, finish, reachable, replay

pytestmark = pytest.mark.usefixtures("planner")


@pytest.mark.parametrize(("suits", "number"), [(1, 2), (2, 5), (4, 2)])
def test_it_wins_deals_that_kpat_gives_up_on(suits, number):
    verdict, line = finish(solve(deal(number, suits)))
    assert verdict is Verdict.WON
    assert len(replay(deal(number, suits), line).finished) == 8


# Cramped endings with a few dozen to a few hundred positions. The last two have a draw left.
@pytest.mark.parametrize("seed", [12, 113, 478, 505, 583, 590, 786, 1759, 5409])
def test_unwinnable_means_that_every_position_of_a_plain_search_was_tried(seed):
    start = ending(seed)
    positions = reachable(start)
    assert all(len(end.finished) < 8 for end in positions)
    assert finish(solve(start)) == (Verdict.UNWINNABLE, ())

    search = FullSearch(start)
    assert not finish(search.exhaust(2))
    assert finish(search.exhaust(1000))
    # Without a stock, the order of the columns makes no difference.
    distinct = {p if p.stock else str(sorted(zip(p.down, p.up, strict=True))) for p in positions}
    assert search.tried >= len(distinct) > 10


@pytest.mark.parametrize("width", [1, 8, 500])
def test_no_position_on_a_recorded_winning_line_is_proved_unwinnable(width):
    for suits in (1, 2, 4):
        line = winning_line(suits)
        game = Round.deal(1, suits).play(" ".join(line[:-60]))
        search = FullSearch(game.position)
        for move in line[-60:]:
            search.start(game.position)
            assert finish(search.exhaust(width)) is search.won, str(game.position)
            game = game.play(move)


def test_a_small_ending_is_won_by_trying_everything():
    start = Position.parse("qs 2S KS / 7S 6S 5S 4S 3S AS / JS TS 9S 8S" + " / -" * 7 + " | -")
    search = FullSearch(start)
    assert finish(search.exhaust(20_000))
    assert len(replay(start, search.line()).finished) == 8


@pytest.mark.parametrize("name", ["lost:", "dead end"])
def test_a_lost_position_is_unwinnable(name):
    assert finish(solve(Position.parse(position(name)))) == (Verdict.UNWINNABLE, ())


def test_a_won_position_needs_no_move():
    assert finish(solve(Position.parse(" / ".join("-" * 10) + " | -"))) == (Verdict.WON, ())


def test_a_long_line_for_a_whole_deal_is_shortened(monkeypatch):
    """With only the weights that win at any length, the first line is a long one."""
    monkeypatch.setattr(solving, "_attempts", lambda suits: [(50, "sure")])
    monkeypatch.setitem(solving._FIRST_WIDTHS, 2, 50)
    _, line = finish(solve(deal(1, 2)))
    monkeypatch.setattr(solving, "_SHORTENING", ())
    assert len(line) <= 120 < len(finish(solve(deal(1, 2)))[1])
    assert len(replay(deal(1, 2), line).finished) == 8
