"""The network's training, on a lesson of a few seconds."""

import pytest

pytest.importorskip("numba")

import numpy as np

from engine.deals import deal
from solver.compiled.compiling import allocate
from solver.compiled.encoding import write_view
from solver.hints import fair_search
from solver.hints.kernels import FAIR_SEARCH, glance
from solver.hints.network import DRAWING, SCALE, STARTING
from solver.hints.odds import Judge
from solver.networks.weights import LATE_STAGES, network_file
from tests.samples import wander
from training.networks.descent import BATCH, Learner
from training.networks.examples import CHOSEN, EXAMPLE, RIVAL, describe
from training.networks.gradient import TALLY, add_slope, log_odds
from training.networks.lessons import STAGES, TABLE_SOURCES, Lesson, TableSource
from training.networks.model import rounded, unrounded, untrained
from training.networks.selfplay import PlayStyle
from training.networks.teaching import Player, late_tables, take_up, teach

pytestmark = pytest.mark.thorough

LESSON = Lesson(2, 1500, PlayStyle(width=2, patience=2, comfort=0.1, sure=0.9), (2e-3, 2e-3))


@pytest.fixture(scope="module")
def model():
    return teach(untrained(), LESSON)


@pytest.fixture
def few_late_tables(monkeypatch):
    """Stages start from tables that take a moment to find, and no later test gets them."""
    for suits, tables in ((1, 200), (2, 40)):
        monkeypatch.setitem(TABLE_SOURCES, suits, TableSource(tables, 2, LESSON.style))
    yield
    late_tables.cache_clear()


def seen_by(model, view):
    """What the search's network says of a view, and the view as an example."""
    searches, example = allocate(FAIR_SEARCH), np.zeros(1, EXAMPLE)[0]
    searches["rater"]["network"] = rounded(model)
    write_view(view, searches[0]["layout"])
    cost = glance(searches)
    describe(searches[0], searches[0]["root"], STARTING, example)
    return -cost / SCALE, example


def test_a_short_lesson_makes_a_better_player(model, monkeypatch):
    def wins(player):
        monkeypatch.setattr(fair_search, "network_weights", lambda *_: rounded(player)[0])
        judge = Judge()
        return sum(judge.play_out(deal(number, 2), width=4) for number in range(1, 601))

    assert wins(model) > wins(untrained()) + 40


def test_a_lesson_gives_the_same_weights_each_time():
    lesson = LESSON._replace(games=250)
    once, again = (teach(untrained(), lesson).tobytes() for _ in range(2))
    assert once == again != untrained().tobytes()


def test_a_finished_network_can_be_taken_up_again():
    network = np.load(network_file(4))
    assert rounded(unrounded(network)).tobytes() == network.tobytes()
    lesson = Lesson(4, 250, LESSON.style, (4e-3, 4e-3))
    finished, taught = unrounded(network), teach(take_up(network, lesson), lesson)
    views = [deal(number, 4).view for number in range(1, 41)]
    before, after = ([seen_by(model, view)[0] for view in views] for model in (finished, taught))
    assert np.corrcoef(before, after)[0, 1] > 0.9


@pytest.mark.usefixtures("few_late_tables")
def test_centring_keeps_the_odds_of_a_network_that_is_taken_up_for_a_stage():
    network, lesson = np.load(network_file(1)), LESSON._replace(suits=1, stage=0)
    settled, (plans, _) = take_up(network, lesson), Player(lesson).play(network, seed=9)
    picks = np.random.default_rng(0).integers(len(plans), size=(60, BATCH))
    tally = allocate(TALLY)[0]

    def said(model):
        return [log_odds(model[0], end, tally, tally["ways"][0]) for end in plans[:, CHOSEN]]

    def drift(model):
        learner = Learner(model)
        learner.learn(plans, picks, rate=0.0, fresh=1.0)
        return np.abs(np.subtract(said(learner.average), said(model))).mean()

    assert drift(settled) < drift(unrounded(network)) / 2


@pytest.mark.parametrize("stage", [0, 1])
@pytest.mark.usefixtures("few_late_tables")
def test_a_stage_is_learnt_from_its_own_positions_alone(stage):
    examples, wins = Player(LESSON._replace(stage=stage)).play(np.load(network_file(2)), seed=1)
    assert set(examples["head"][examples["count"] > 0] // 4) == {stage}
    assert wins > 0


@pytest.mark.usefixtures("few_late_tables")
def test_more_tries_take_luck_out_of_the_difference_between_two_draws():
    def spread(tries):
        lesson = LESSON._replace(stage=1, style=LESSON.style._replace(draw_tries=tries))
        plans, _ = Player(lesson).play(np.load(network_file(2)), seed=1)
        ends = plans[:, [CHOSEN, RIVAL]]
        draws = ends[((ends["head"] % 4 == DRAWING) & (ends["count"] > 0)).all(axis=1)]
        return np.diff(draws["chance"]).std()

    once, often = spread(1), spread(12)
    assert often < 0.8 * once


def test_every_stage_network_that_is_played_has_a_lesson():
    for suits, stages in LATE_STAGES.items():
        assert [lesson.stage for lesson in STAGES[suits]] == list(range(stages))


def test_the_search_says_in_whole_numbers_what_was_learnt_in_floats(model):
    tally = allocate(TALLY)[0]
    for game in list(wander(3, 90))[::10]:
        said, example = seen_by(model, game.view)
        assert said == pytest.approx(log_odds(model[0], example, tally, tally["ways"][0]), abs=0.03)


@pytest.mark.parametrize("part", ["rows", "mixing", "heads", "biases"])
def test_a_step_along_the_gradient_changes_the_output_as_it_says(model, part):
    _, example = seen_by(model, deal(1, 2).view)
    tally, moved = allocate(TALLY)[0], model.copy()
    way = tally["ways"][0]
    before = log_odds(model[0], example, tally, way)
    add_slope(model[0], example, tally, way, 1.0)
    slope = tally["slope"][part]
    moved[part] += 0.003 * slope / np.square(slope).sum()
    assert log_odds(moved[0], example, tally, way) - before == pytest.approx(0.003, rel=0.1)
