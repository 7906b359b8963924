"""What a review says of a play and of a better plan can be seen on the table."""

import pytest

from bot.games.coach.explaining import flaw, merits
from bot.words.reasons import say
from engine.cards import CARDS
from engine.moves import DRAW, Move
from engine.requests import resolve
from engine.typed import read_line
from engine.view import View

COLUMNS = ["8H", "9S", "9H", "6S 5S", "6D", "", "KC", "TS", "KD", "KH"]
VIEW = View(
    tuple(tuple(CARDS[code] for code in column.split()) for column in COLUMNS),
    (1, 3, 3, 3, 3, 0, 0, 3, 3, 3),
    2,
    4,
    (),
)


def plays(line):
    view, found = VIEW, []
    for request in read_line(line):
        found.append(resolve(view, request))
        view = view.after(found[-1]) if isinstance(found[-1], Move) else view
    return found


@pytest.mark.parametrize(
    ("played", "plan", "said"),
    [
        ("1-2", "1-3", "The 8♥ had a better place, on column 3."),
        ("1-6", "2-8", "That filled column 6, and an empty column had a better use."),
        ("4-5", "2-8", "That broke up the run in column 4."),
        ("1-2", "2-8", "That covered the 9♠, which the better plan uses."),
        ("1-3", "7-6 1-3", "That move came too soon: others needed to be made first."),
    ],
)
def test_a_move_is_told_what_was_wrong_with_it(played, plan, said):
    assert say(flaw(VIEW, plays(played)[0], plays(plan))) == said


def test_nothing_is_made_up_where_no_flaw_can_be_seen():
    assert flaw(VIEW, plays("1-3")[0], plays("2-8")) is None


def test_a_plan_is_told_by_what_it_achieves():
    assert say(flaw(VIEW, DRAW, plays("1-3"))) == "You drew while a card could still be turned."
    assert [say(merit) for merit in merits(VIEW, plays("1-3"))] == [
        "It joins 1 more card to its own suit.",
        "It leaves you 1 empty column.",
        "It turns the last hidden card in column 1.",
    ]
