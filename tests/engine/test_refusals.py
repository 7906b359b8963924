"""A refusal says why, in the game's words."""

import pytest

from engine import Position, Round, SpiderError, UnreadableError
from engine.deals import read_deal_number
from tests.samples import load, position

TABLE = Round(Position.parse(load("typed")["position"]))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("3 2", "The 5♥ needs a 6, and column 2 ends in a J♣. It fits on column 4, 7 or 8."),
        ("d", "Column 4 is empty. Put a card in every column before you draw."),
        ("4 1", "Column 4 is empty: there is nothing to move."),
        ("9 1", "The K♦ can only go to an empty column, and column 1 ends in a 7♠."),
        ("1-4x4", "Only 3 cards, 9♠ to 7♠, can leave column 1"),
        ("2d 4", "That fits more than one move: 5-4x1, 6-4x1."),
        ("37 92", "Step 2 (9-2) failed."),
        ("3-12", "There is no column 12"),
        ("3-7x", "“3-7x” is not a move."),
        ("u", "There is nothing to undo"),
    ],
)
def test_a_refused_move(line, reason):
    with pytest.raises(SpiderError) as refusal:
        TABLE.play(line)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "needs ' | '"),
        ("KS | -", "this one has 1"),
        (position("the eighth run").replace("KH", "KX"), "'KX' is not a card"),
        (position("the eighth run").replace("KH", "QH"), "not a Spider pack"),
        (position("the eighth run").replace("AH", "ah"), "Column 2 must have its face-down"),
    ],
)
def test_a_refused_position(text, reason):
    with pytest.raises(UnreadableError, match=reason.replace("|", r"\|")):
        Position.parse(text)


@pytest.mark.parametrize("text", ["1234", "#1,234", " # 1 234 ", "1.234", "１２３４", "001234"])
def test_a_deal_number_as_people_write_it(text):
    assert read_deal_number(text) == 1234


@pytest.mark.parametrize("text", ["", "0", "-5", "1.5", "12,34", "1e3", "1" + "0" * 20, "9" * 5000])
def test_what_is_no_deal_number(text):
    with pytest.raises(UnreadableError, match="deal number"):
        read_deal_number(text)


@pytest.mark.parametrize(("number", "suits"), [(0, 1), (10**20, 1), (1.5, 1), ("1", 1), (1, 3)])
def test_what_cannot_be_dealt(number, suits):
    with pytest.raises(SpiderError, match="deal number" if suits == 1 else "1, 2 or 4 suits"):
        Round.deal(number, suits)
