"""Fair plans."""

from unittest.mock import Mock

import pytest

from engine import Position, Round, Status
from engine.cards import MODES
from engine.deals import deal
from engine.following import autoplay
from engine.hints import hints
from engine.moves import Move
from solver.client import Solver, replay_plan
from solver.hints import fair_search
from solver.hints.plans import EFFORTS, Planner
from solver.workers.jobs import warm_up
from tests.samples import RULES, position, wander, with_hidden_cards_shuffled
from tests.solver.endings import NEEDS_A_SPLIT, ending, replay


def some_positions(seeds):
    return [game.position for seed in seeds for game in list(wander(seed, 90))[::15]]


def deal_showing(suits, *columns):
    """A table with these face-up cards, and the rest of the pack face down or in the stock."""
    start = deal(1, suits)
    unseen = [card.code for pile in (*start.down, *start.up, start.stock) for card in pile]
    for code in " ".join(columns).split():
        unseen.remove(code)
    stock, down = " ".join(unseen[:50]).lower(), unseen[50:]
    piles = [f"{' '.join(down[at::10]).lower()} {up}" for at, up in enumerate(columns)]
    return Position.parse(f"{' / '.join(piles)} | {stock}")


def written(view, planner):
    return [replay_plan(view, plan) for plan in planner.plans(view)]


async def test_shuffling_the_hidden_cards_changes_no_hint(planner):
    """One side is a real worker, which is also asked in the opposite order."""
    originals = [start for start in some_positions(range(6)) if start.stock]
    expected = [hints(start.view, written(start.view, planner)) for start in originals]
    solver, found = Solver(1), []
    try:
        for seed, original in enumerate(reversed(originals)):
            shuffled = with_hidden_cards_shuffled(original, seed)
            assert shuffled != original
            plans = await solver.plans(shuffled.view, player=1, wait=None)
            found.insert(0, hints(shuffled.view, plans))
    finally:
        await solver.close()
    assert found == expected


def test_a_plan_is_legal_and_only_its_last_step_shows_a_card(planner):
    cases = [Position.parse(case["position"]) for case in RULES]
    for start in (*some_positions(range(6, 10)), *map(ending, range(10)), *cases):
        plans = planner.plans(start.view)
        assert len({plan[0] for plan in plans}) == len(plans)
        assert plans or not start.stock
        for plan in plans:
            before = replay(start, plan[:-1])
            assert (before.down, before.stock) == (start.down, start.stock)
            _, last = before.apply(plan[-1])
            assert last.showed_card or not start.stock


def test_with_every_card_in_sight_the_plan_is_the_win(planner):
    start = Position.parse("KS 2S 9S / QS 5S / AS JS 7S / 3S TS / 4S 8S 6S / - / - / - / - / - | -")
    assert len(replay(start, planner.plans(start.view)[0]).finished) == 8


def test_a_run_is_moved_to_another_king_if_finishing_it_there_turns_a_card(planner):
    start = Position.parse(
        "AS KS QS JS TS 9S 8S 7S 6S 5S / 2s 2s KS / AS 4S 3S 2S AS / 3s 3s 7S / 4s 4s 7S / "
        "5s 5s 9S / 6s 6s 9S / 8s 8s JS / ts ts JS / qs qs KS | -"
    )
    after = replay(start, planner.plans(start.view)[0])
    assert len(after.finished) == len(start.finished) + 1
    assert after.view.hidden != start.view.hidden


def test_runs_are_split_where_nothing_else_turns_a_card(planner):
    start = Position.parse(NEEDS_A_SPLIT)
    without_splits = fair_search.FairSearch()
    without_splits.set_view(start.view, 0)
    assert not without_splits.look_ahead(512, 16)
    assert without_splits.complete
    assert replay(start, planner.plans(start.view)[0]).view.hidden != start.view.hidden


@pytest.mark.parametrize("suits", MODES)
def test_a_split_that_gains_nothing_is_not_among_the_hints(planner, suits):
    """The Four could leave its Five for the other one. Little else can move."""
    start = deal_showing(suits, "5S 4S", "JS 5S", "9S", "TS", *["KS", "7S", "2S"] * 2)
    first_plays = [plan[0] for plan in planner.plans(start.view)]
    assert Move(0, 1, 1) in start.view.card_moves
    assert Move(0, 1, 1) not in first_plays


def test_a_dead_end_has_no_plan(planner):
    assert planner.plans(Position.parse(position("dead end")).view) == []


def test_warming_up_leaves_nothing_for_a_players_hint_to_compile(planner, monkeypatch):
    monkeypatch.setattr(fair_search, "imagine", Mock(wraps=fair_search.imagine))
    monkeypatch.setattr(fair_search, "glance_at_decks", Mock(wraps=fair_search.glance_at_decks))
    warm_up()
    assert fair_search.imagine.called
    assert fair_search.glance_at_decks.called


@pytest.mark.thorough
def test_auto_wins_most_two_suit_deals(planner):
    """The quick ranking alone wins few, so this fails if the weights do not fit the features."""
    quick = Planner([EFFORTS[0]._replace(width=6, rivals=1)])

    def plans(view):
        return written(view, quick)

    games = [autoplay(Round.deal(number, 2), plans) for number in range(1, 21)]
    assert sum(game.status is Status.WON for game in games) > 10
