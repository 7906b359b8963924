"""The order of the buttons, what green promises, and Finish."""

import random
from itertools import islice

import pytest

from engine import Position, Round, Status
from engine.deals import deal
from engine.finish import finish
from engine.piles import distinct_pile_moves
from engine.ranking import buttons, choices
from tests.engine.test_piles import QUEEN_AND_JACK, table
from tests.samples import wander, winning_line
from training.players import after, tap_greens


def greens(view):
    return [str(choice.play) for choice in choices(view) if choice.green]


def test_a_player_who_only_taps_green_wins_most_one_suit_deals():
    ends = [[*tap_greens(deal(number, 1), random.Random(number))][-1] for number in range(1, 11)]
    assert sum(len(end.finished) == 8 for end in ends) >= 7


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_green_never_leads_back_to_a_position_and_never_strands_a_draw(suits):
    for number in range(20, 26):
        positions = [*islice(tap_greens(deal(number, suits), random.Random(number)), 500)]
        assert len(set(positions)) == len(positions) < 500
        assert not positions[-1].stock


def test_every_move_is_offered_once_with_the_green_ones_first():
    for game in wander(3):
        ranking = choices(game.view)
        plays = [*game.view.card_moves, *distinct_pile_moves(game.view)]
        assert sorted(str(choice.play) for choice in ranking) == sorted(map(str, plays))
        colours = [choice.green for choice in ranking]
        assert colours == sorted(colours, reverse=True)


def test_the_pile_move_that_frees_a_second_column_is_green_and_on_its_button():
    view = Position.parse(QUEEN_AND_JACK).view
    button = buttons(choices(view))[5]
    assert (str(button.play), button.green) == ("6-9x1 6-5 9-5", True)


def test_a_column_filled_for_the_draw_is_not_emptied_again():
    aces = "/ AS" * 8
    tidy = Position(((),) * 10, table(f"9S 8S 7S / {aces}").columns, deal(1, 1).stock[:10], 1)
    fill = choices(tidy.view)[0]
    assert fill.green
    assert fill.play.fills
    filled = after(tidy, fill.play).view
    assert filled.can_draw
    assert filled.card_moves
    assert greens(filled) == []


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_finish_comes_only_when_every_card_shows_and_wins_by_single_moves(suits):
    game, offers = Round.deal(1, suits), 0
    for word in winning_line(suits):
        if line := finish(game.view):
            assert not game.position.stock
            assert not any(game.position.down)
            assert game.play(" ".join(map(str, line))).status is Status.WON
            offers += 1
        game = game.play(word)
    assert offers
    assert finish(game.view) is None


def test_finish_is_not_offered_where_every_card_shows_but_the_round_is_lost():
    stuck = "AS KS / 2S QS / 3S JS / 4S TS / 5S 9S / 6S 8S / 7S"
    assert finish(table(stuck)) is None
