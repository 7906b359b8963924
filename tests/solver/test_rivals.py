"""Imagined cards, and the choice among plans that they make."""

from collections import Counter

import pytest

pytest.importorskip("numba")

import numpy as np

from engine.cards import MODES
from engine.deals import deal
from engine.moves import DRAW
from solver.compiled.encoding import card_code
from solver.hints import fair_search
from solver.hints.fair_search import Ending, FairSearch
from solver.hints.plans import Effort, best_draw, best_turn
from solver.networks.weights import network_weights

EFFORT = Effort(8, rivals=3, rounds=1, reply_width=2, work=0, margin=1, glances=64, draw_work=120)


def with_draws(draws, suits=2):
    position = deal(1, suits)
    while position.view.draws > draws:
        position, _ = position.apply(DRAW)
    return position.view


def facing(view):
    search = FairSearch()
    search.set_view(view, 0)
    return search


class Rigged:
    """A search whose rivals have a worth at a glance, and a true one. Draws add luck to both."""

    def __init__(self, *worths):
        self.worths, self.work = worths, 0
        self.rivals = [Ending(n, {"depth": [0]}, None) for n in range(len(worths))]

    def length_cost(self, rival):
        return 0

    def draw_decks(self, count):
        return np.linspace(-0.2, 0.2, count)

    def glances(self, rival, decks):
        return self.worths[rival.cost][0] + decks * (-1) ** rival.cost

    def reply(self, rival, deck, *_):
        self.work += 1
        chance = self.worths[rival.cost][1] + deck * (-1) ** rival.cost
        return fair_search.SCALE * np.log(1 / chance - 1)


def test_glances_choose_a_draw_that_the_network_ranked_last():
    search = Rigged(*[(0.5, 0.5)] * 7, (0.55, 0.55))
    assert best_draw(search, search.rivals, EFFORT._replace(draw_work=0)).cost == 7
    assert search.work == 0


def test_searches_correct_a_glance_and_the_luck_of_their_few_draws_does_not_count():
    search = Rigged((0.5, 0.54), (0.51, 0.51), (0.49, 0.49))
    assert best_draw(search, search.rivals, EFFORT).cost == 0
    assert search.work <= EFFORT.draw_work + EFFORT.rivals


class RiggedTurns:
    """A search for a card that is a common one or a rare one. A glance says even odds of all."""

    def __init__(self, *chances):
        """For each rival and each width of reply, the chances with the two cards."""
        self.chances, self.work = chances, 0
        self.rivals = [Ending(n, {"depth": [0]}, 0) for n in range(len(chances))]

    def length_cost(self, rival):
        return 0

    def card_decks(self):
        return np.arange(2), np.array([0.1, 0.9])

    def glances(self, _, decks):
        return np.full(len(decks), 0.5)

    def reply(self, rival, card, width, _):
        self.work += 1
        return fair_search.SCALE * np.log(1 / self.chances[rival.cost][width][card] - 1)


def test_a_card_that_may_turn_counts_as_much_as_it_is_likely():
    search = RiggedTurns({2: (0.9, 0.5)}, {2: (0.3, 0.6)})
    assert best_turn(search, search.rivals, EFFORT._replace(work=100)).cost == 1


def test_wider_searches_choose_between_close_rivals_and_are_not_spent_on_a_poor_one():
    narrow_best = {2: (0.5, 0.51), 8: (0.5, 0.51)}
    search = RiggedTurns(narrow_best, {2: (0.5, 0.5), 8: (0.5, 0.6)}, {2: (0.3, 0.3)})
    assert best_turn(search, search.rivals, EFFORT._replace(rounds=1, work=100)).cost == 0
    assert best_turn(search, search.rivals, EFFORT._replace(rounds=2, work=100)).cost == 1


def test_with_little_work_to_spend_only_the_likeliest_card_is_searched():
    search = RiggedTurns({2: (0.9, 0.5)}, {2: (0.1, 0.51)})
    assert best_turn(search, search.rivals, EFFORT._replace(work=1)).cost == 1
    assert search.work == 2


@pytest.mark.parametrize("suits", MODES)
def test_each_card_that_may_turn_is_imagined_once_with_its_true_chance(suits):
    start = deal(1, suits)
    unseen = Counter(card_code(card) for pile in (*start.down, start.stock) for card in pile)
    decks, shares = facing(start.view).card_decks()
    assert all(Counter(deck) == unseen for deck in decks.tolist())
    assert sorted(zip(decks[:, 0], shares, strict=True)) == [
        (card, copies / unseen.total()) for card, copies in sorted(unseen.items())
    ]


def test_every_column_is_drawn_every_unseen_card_as_often():
    search = facing(with_draws(1))
    pack = Counter(next(search.decks(draw=True)).tolist())
    decks = search.draw_decks(2 * pack.total())
    assert all(Counter(deck) == pack for deck in decks.tolist())
    assert all(Counter(column) == pack + pack for column in decks.T.tolist())


@pytest.mark.parametrize(
    ("draws", "stages"), [(5, [None, None]), (4, [None, 3]), (3, [3, 2]), (2, [2, 1]), (1, [1, 0])]
)
@pytest.mark.parametrize("searched", [False, True])
def test_a_table_is_rated_by_its_own_stages_network_before_a_draw_and_after(
    draws, stages, searched, monkeypatch
):
    loaded = []

    def weights(suits, stage):
        loaded.append(stage)
        return network_weights(suits, stage)

    monkeypatch.setattr(fair_search, "network_weights", weights)
    search = facing(with_draws(draws))
    decks = search.draw_decks(1)
    if searched:
        search.reply(search.start(), decks[0], 2, 2)
    else:
        search.glances(search.start(), decks)
    assert loaded == stages


def test_no_rating_depends_on_the_stage_or_mode_that_was_rated_before():
    used = FairSearch()
    for suits in MODES:
        for draws in range(6):
            view = with_draws(draws, suits)
            used.set_view(view, 0)
            costs = [
                [end.cost for end in search.look_ahead(4, 2)] for search in (used, facing(view))
            ]
            assert costs[0] == costs[1]
