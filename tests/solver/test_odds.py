"""Fair odds."""

import pytest

from engine import Position
from engine.deals import deal
from engine.moves import DRAW
from solver.hints.odds import Judge, odds_for
from tests.samples import position
from tests.solver.endings import NEEDS_A_SPLIT, replay


@pytest.fixture(scope="module")
def judge(planner):
    return Judge()


def test_more_suits_mean_longer_odds(judge):
    one, two, four = (judge.odds(deal(1, suits).view) for suits in (1, 2, 4))
    assert 1 > one > two > four > 0


def test_a_dead_end_has_no_chance_and_a_win_is_certain(judge):
    assert judge.best_plan(Position.parse(position("dead end")).view) == ((), 0)
    assert judge.odds(Position.parse(" / ".join("-" * 10) + " | -").view) == 1


def test_drawing_at_once_is_worse_than_turning_a_card(judge):
    view = deal(1, 4).view
    best = judge.best_plan(view).plan[0]
    assert judge.odds_after(view, DRAW) < judge.odds_after(view, best)
    assert judge.odds_after(view, DRAW) == Judge().odds_after(view, DRAW)


def test_the_best_plan_ends_by_showing_a_card(judge):
    start = deal(2, 4)
    *moves, last = judge.best_plan(start.view).plan
    assert replay(start, moves).apply(last)[1].showed_card


def test_a_narrow_play_out_wins_one_suit_deals_but_not_a_dead_end(judge):
    assert sum(judge.play_out(deal(number, 1), width=8) for number in range(1, 41)) >= 34
    assert not judge.play_out(Position.parse(position("dead end")))


def test_a_tall_table_that_is_nearly_stuck_has_long_odds(judge):
    """Its many facts take some of the network's sums past what sixteen bits hold."""
    tall = Position.parse(
        "as 8s 6s 3s ah QS 5H JH 5S JS 2H / 2s js 8h ts 8h 4S 3S 2S 9S 7S 9H JH AS / "
        "3h 5s qs jh kh KH QH 7H 7S 9S 6S 6H / 5s 8s th 7h qh QH KS 6H 9S 3H / "
        "th 9h 8h QH KS 3H 7H 4S / 8s 2s as 9H 4S 3S 4H TS AS AH / "
        "2h kh ks 4h 6S 5H 4S 7S 6S JS TS TH / 2h qs kh ks 9S AH 2H 3H 4H 5H / "
        "3s js 8h QS AH 7H 5H 7S 6H 5S / 6h th 4H 9H 2S JH 8S TS | -"
    )
    assert tall.view.suits == 2
    assert judge.odds(tall.view, width=32) < 0.4


_FAR_OFF = (
    "5s 3s js 9S 8S QS JS TS 7S 6S 5S 4S 3S 2S / 7s js 3s 6s 5s KS AS QS 3S 4S KS QS / "
    "9s ks 7s ks TS 9S TS 9S 7S / as 8s 5s qs TS 7S QS 8S JS TS 9S 8S 7S QS / "
    "js 8s 6s 6S 5S 4S 3S 2S AS KS 4S 8S 8S / js qs 2s 6s 5S TS 9S / 4s 4s js 9s 5S 2S AS AS / "
    "qs 6s KS 6S 5S 4S TS TS KS 3S 2S / ks as 7s 6s 2S AS AS JS 3S 7S / 3s 9S 2S 4S 2S 8S | -"
)


@pytest.mark.parametrize("table", [_FAR_OFF, NEEDS_A_SPLIT], ids=["far off", "needs a split"])
def test_a_table_on_which_a_hint_turns_a_card_still_has_a_chance(judge, table):
    start = Position.parse(table)
    plan, odds = judge.best_plan(start.view, width=48)
    assert odds > 0
    assert odds_for(judge.cost(start.view, width=48), start.view.suits) == odds
    assert replay(start, plan).view.hidden != start.view.hidden
    assert not judge.play_out(start, width=48), "a grade's players stay narrow"


def test_a_draw_is_not_hopeless_just_because_a_narrow_search_finds_nothing_after_it(judge):
    view = Position.parse(
        "qs 3s 7s 3s 9s 3S 3S 2S AS 6S / 4s qs 2s as ts KS JS AS 9S / "
        "6s ks 2s 5s 8s AS 6S 5S 4S 3S AS JS / 3s 8s JS 6S 5S JS / "
        "ts 4s js 7s KS QS JS TS 9S 8S KS QS / 2s ks 4s 7s 5S AS JS TS 9S 8S 5S / "
        "2s ks 4s 7S JS / 9s ts qs ts AS 7S 6S / 2s 9s 7s 2s 9S 8S 7S KS 6S 5S 4S 3S / "
        "as qs 5s 6s KS 5S 4S 3S 8S 8S | 4s ts 8s 7s qs 2s 9s ts qs 6s"
    ).view
    assert judge.odds_after(view, DRAW, width=8, samples=1) > 0.1
