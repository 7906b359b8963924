"""A review's reasons are true, and the same whatever is hidden."""

import pytest

from bot.games.coach.explaining import difference, slip
from bot.model.records import Slip
from bot.words.reasons import say
from engine import Round
from engine.deals import deal
from engine.gestures import end_of
from engine.moves import DRAW
from engine.tally import Contrast, Tally
from solver.answers import Mistake
from solver.slices import complete
from tests.engine.test_gestures import plays, table
from tests.samples import with_hidden_cards_shuffled
from tests.solver.refuting import refutes
from tests.solver.test_coaching import judge, played_well, review
from training.players import green_line

__all__ = ["judge"]

STUCK = "KD/KD/KC/KC/KH"
ALL_BUT_THE_ACE = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
CASES = [
    (f"{ALL_BUT_THE_ACE}/QH AS/JD AH/9C/9D/{STUCK}", "3-1", "2-1", "runs", "finishes a run"),
    (f"8H/JS 8D/9C/2C/2D/{STUCK}", "2-3", "1-3", "turn", "none could be turned"),
    (f"8H/8D/9C//QD 4D/{STUCK}", "6-4", "1-3", "columns", "leaves 1 column empty"),
    (f"8H/8D/9H/2C/2D/{STUCK}", "2-3", "1-3", "joins", "has 1 card joined in suit"),
    (f"QS 8H/9S/9H/2C/2D/{STUCK}", "1-2", "1-3 d", None, "a matter of judgement"),
]


@pytest.mark.parametrize(("columns", "played", "plan", "contrast", "said"), CASES)
def test_a_reason_is_the_first_count_that_the_move_ruled_out(
    planner, columns, played, plan, contrast, said
):
    from solver.hints.contrasts import unmatched

    hidden = [int(bool(column)) for column in columns.split("/")]
    hidden[-1] += 84 - sum(hidden) - len(columns.replace("/", " ").split())  # the rest of the pack
    view = table(columns, tuple(hidden))
    (move,), better = plays(view, played), plays(view, plan)
    found = complete(unmatched(view.after(move), Tally.of(end_of(view, better))))
    assert found == contrast
    mistake = Mistake(1, view, move, better, 0.2, 0.6, (), found)
    assert said in say(difference(mistake))
    assert (slip(mistake) is None) == (contrast is None)
    for claim in Contrast:
        assert refutes(view, move, better, claim) is (claim != contrast)
        if claim == contrast:
            break


def test_an_early_draw_is_told_what_it_covered(judge):
    (mistake,) = review(judge, deal(1, 4), [DRAW]).mistakes
    assert "turns a card before any draw" in say(difference(mistake))
    assert slip(mistake) is Slip.EARLY_DRAW


@pytest.mark.parametrize(
    ("number", "suits"),
    [
        (1, 4),
        *(pytest.param(n, s, marks=pytest.mark.thorough) for n, s in ((2, 2), (4, 4))),
    ],
)
def test_no_contrast_in_a_real_round_is_refuted_and_good_play_is_more_accurate(
    judge, number, suits
):
    start = deal(number, suits)
    critique = review(judge, start, green_line(number, suits))
    proven = [mistake for mistake in critique.mistakes if mistake.contrast]
    assert proven
    for one in proven:
        assert not refutes(one.view, one.played, one.better, one.contrast, most=2000)
    assert 0 < critique.accuracy < review(judge, start, played_well(judge, start, 8)).accuracy


def test_a_review_and_a_verdict_are_the_same_under_a_shuffle_of_the_hidden_cards(judge):
    from solver.hints.reviews import rate_line

    game, line = Round.deal(1, 4), green_line(1, 4)[:10]
    for play in line:
        game = game.apply(play)
    other = with_hidden_cards_shuffled(game.position, 1)
    for step in reversed(game.history):
        other = other.revert(step)
    critique = review(judge, deal(1, 4), line)
    assert critique == review(judge, other, line)
    moment = critique.mistakes[0]
    assert complete(rate_line(judge, moment.view, moment.better)) == moment.odds_better


def test_accuracy_counts_a_slip_alike_in_a_lucky_round_and_an_unlucky_one():
    from solver.hints.accuracy import accuracy

    assert accuracy([(0.2, 0.2), (0.9, 0.9)]) == accuracy([]) == 100
    lucky, unlucky = accuracy([(0.8, 0.78)]), accuracy([(0.22, 0.2)])
    assert accuracy([(0.8, 0.5)]) < lucky == pytest.approx(unlucky)
