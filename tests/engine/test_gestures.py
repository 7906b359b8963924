"""A plan as a person plays it: its gestures, its shortest way, and its purpose."""

import random

import pytest

from bot.words.moves import describe_line
from bot.words.reasons import say
from engine import Position
from engine.cards import CARDS
from engine.gestures import end_of, gestures, plays_of, shortest_way
from engine.piles import pile_moves
from engine.purposes import purpose
from engine.refusals import check
from engine.requests import resolve
from engine.tally import Tally
from engine.typed import read_line
from engine.view import View
from tests.samples import TWO_QUEENS, wander


def table(columns, hidden):
    piles = tuple(tuple(CARDS[code] for code in column.split()) for column in columns.split("/"))
    return View(piles, hidden, 2, 4, ())


def plays(view, line):
    found = []
    for request in read_line(line):
        found.append(resolve(end_of(view, found), request))
    return tuple(found)


VIEW = table("8H/9S/9H/QD 5S/6S/4D/KC/5D/KD 3D/KH", (1, 3, 3, 3, 3, 0, 0, 3, 3, 3))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1-2", "Turn column 1's card"),
        ("1-3", "Join cards in suit, and turn column 1's card"),
        ("6-8 10-6", "Free column 6, then turn column 10's card"),
        ("4-5 d", "Join cards in suit, then draw"),
        ("d", "Draw at once"),
    ],
)
def test_a_plan_starts_with_its_purpose(line, said):
    assert say(purpose(VIEW, plays(VIEW, line))) == said


def test_a_tally_counts_what_the_table_shows():
    assert Tally.of(VIEW) == (0, 0, 0, 0)
    assert Tally.of(end_of(VIEW, plays(VIEW, "6-8 9-8 1-3"))) == (0, 1, 1, 3)


def test_a_pile_move_is_one_gesture():
    view = Position.parse(TWO_QUEENS).view
    pile = pile_moves(view)[0]
    assert [one for _, one in gestures(view, pile.moves)] == [pile]
    assert ";" not in describe_line(view, pile.moves)


def test_columns_are_named_where_the_cards_could_mean_two_moves():
    view = table("KH 8H/9S/KS 8H/QD 5S/6S/KD/KC/KC/KD/KH", (3,) * 10)
    said = describe_line(view, plays(view, "4-5 3-2"))
    assert said == "5♠ onto 6♠; 8♥ onto 9♠, column 3 to 2"


def test_a_detour_is_left_out():
    view = table("KH 8H/9S/9H/QD 5S/6S/KD/KC/KC/KD/KS", (3,) * 10)
    assert shortest_way(view, plays(view, "1-2 4-5 2-3 d")) in (
        plays(view, "1-3 4-5 d"),
        plays(view, "4-5 1-3 d"),
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_shortest_way_is_legal_no_longer_and_ends_at_the_same_table(seed):
    chance = random.Random(seed)
    for game in list(wander(seed))[10::12]:
        view, plan = game.view, []
        while len(plan) < 8 and not (end := end_of(view, plan)).turning and end.card_moves:
            plan.append(chance.choice(end.card_moves))
        short = shortest_way(view, plan)
        for done, play in enumerate(short):
            assert not end_of(view, short[:done]).turning
            check(end_of(view, short[:done]), play)
        assert end_of(view, short).arrangement == end_of(view, plan).arrangement
        assert [play for _, one in gestures(view, short) for play in plays_of(one)] == list(short)
        assert len(short) <= len(plan)
