"""Reviews, grades and rewinds, in this process."""

import pytest

from engine import Round
from engine.deals import deal
from engine.moves import DRAW
from solver.answers import Answer, Turnback, Verdict
from solver.full_search.rewinding import rewind
from solver.slices import complete
from solver.stretches import reversible, stretches
from tests.samples import winning_line, with_hidden_cards_shuffled
from tests.solver.endings import replay


@pytest.fixture(scope="module")
def judge(planner):
    from solver.hints.odds import Judge

    return Judge()


def review(judge, start, plays):
    from solver.hints.reviews import review

    return complete(review(judge, stretches(start, plays)))


def played_well(judge, position, cards):
    plays = []
    for _ in range(cards):
        plan = judge.best_plan(position.view, 256).plan
        position, plays = replay(position, plan), [*plays, *plan]
    return plays


def test_an_early_draw_is_the_worst_mistake_and_its_better_plan_can_be_played(judge):
    start = deal(1, 4)
    opening = played_well(judge, start, 2)
    critique = review(judge, start, [*opening, DRAW])
    worst = critique.mistakes[0]
    assert (worst.step, worst.played, critique.sound) == (len(opening) + 1, DRAW, False)
    assert 0 < worst.odds_played < worst.odds_better < 1
    assert replay(start, [*opening, *worst.better]).view.hidden != worst.view.hidden
    assert critique.odds[-1][0] == worst.step


def test_a_very_long_plan_gives_way_to_one_that_can_be_read(judge):
    start = Round.deal(50010, 4).play("6-7 5-6 3-5 9-8 d 4-3 d 4-6 3-1 d d 8-3").position
    (mistake,) = review(judge, start, [DRAW]).mistakes
    assert len(mistake.better) <= 20 < len(judge.best_plan(start.view, 256).plan)
    assert mistake.odds_better > mistake.odds_played + 0.1


def test_good_play_is_sound_and_so_is_none(judge):
    start = deal(1, 4)
    assert review(judge, start, played_well(judge, start, 5)).sound
    assert review(judge, start, []).mistakes == ()


def test_a_review_is_given_nothing_that_depends_on_cards_still_hidden():
    game = Round.deal(1, 4).play(" ".join(winning_line(4)[:40]))
    other = with_hidden_cards_shuffled(game.position, 1)
    for step in reversed(game.history):
        other = other.revert(step)
    plays = [step.play for step in game.history]
    assert other != deal(1, 4)
    assert stretches(other, plays) == stretches(deal(1, 4), plays)


def shuffling():
    """A round, and two moves that can be played back and forth in it."""
    game = Round.deal(1, 1)
    for written in winning_line(1):
        game = game.play(written)
        for move in game.view.card_moves:
            later = game.apply(move)
            for back in later.view.card_moves:
                if later.apply(back).position == game.position:
                    return game, [move, back]
    raise AssertionError("No move of this line can be taken back by another")


def test_a_thousand_idle_moves_are_no_mistake_and_cost_few_searches(judge, monkeypatch):
    game, idle = shuffling()
    searches, best_plan = [], judge.best_plan
    monkeypatch.setattr(judge, "best_plan", lambda *args: searches.append(1) or best_plan(*args))
    assert review(judge, game.position, idle * 500).mistakes == ()
    assert 0 < len(searches) < 30


@pytest.mark.thorough
def test_deals_differ_in_grade_and_one_keeps_its_own(judge):
    from solver.hints.grades import grade

    grades = [complete(grade(judge, deal(number, 4))) for number in (2, 1, 2)]
    assert grades[0] is grades[2] is not grades[1]


def turn_back(earlier, needs, verdict, lost=False):
    """`needs` has the seconds that a win takes, by undos. The others get `verdict`."""
    spent = []

    def search(position, seconds):
        yield
        needed = needs(earlier.index(position))
        won = needed is not None and needed <= seconds
        spent.append(needed if won else 0 if verdict is Verdict.UNWINNABLE else seconds)
        return Answer(Verdict.WON if won else verdict, (), spent[-1])

    found = complete(rewind(search, earlier, 12, lost))
    assert sum(spent) <= 12.001
    return found


UNRELATED = [deal(number, 4) for number in range(1, 101)]


@pytest.mark.parametrize("verdict", [Verdict.UNKNOWN, Verdict.UNWINNABLE])
def test_a_rewind_says_whether_the_next_position_is_lost_or_only_unknown(verdict):
    proven = verdict is Verdict.UNWINNABLE
    assert turn_back(UNRELATED, lambda n: 0.1 if n >= 37 else None, verdict) == Turnback(37, proven)
    assert turn_back(UNRELATED, lambda _: None, verdict) == Turnback(None, proven)
    assert turn_back(UNRELATED, lambda _: 0.1, verdict, lost=proven) == Turnback(1, proven)
    assert turn_back(UNRELATED[:1], lambda _: 0.1, verdict, lost=proven) == Turnback(None, proven)


def test_a_rewind_gives_its_time_to_the_hard_wins_at_the_boundary():
    hard = {36: 3.0, 35: 4.0}
    found = turn_back(UNRELATED, lambda n: 0.1 if n >= 37 else hard.get(n), Verdict.UNKNOWN)
    assert found == Turnback(35, False)


def test_a_rewind_never_blames_a_move_that_another_takes_back():
    game, (move, _) = shuffling()
    earlier = [deal(2, 1), game.apply(move).position, game.position]
    assert reversible(earlier[2].view, earlier[1].view)
    assert turn_back(earlier, {2: 0.1}.get, Verdict.UNKNOWN, lost=True) == Turnback(1, True)
