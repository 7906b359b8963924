"""A Table holds only what its player may know. `decide` needs no database, so none is used."""

import json
from dataclasses import asdict

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.round.actions import AskHint, SetMark, typed
from bot.games.round.decide import decide
from bot.games.round.decisions import Change, Known, NeedsHints
from bot.games.round.showing import seal
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.storage.saved_round import ContestEntry, PlayerState, SavedRound
from engine import Round
from engine.hints import hints
from tests.samples import winning_line, with_hidden_cards_shuffled

ANN = Actor(1, "Ann", guild=10)
secrets = st.integers(10**19, 10**20 - 1)


def at(suits, moves, number=1, **fields):
    position = Round.deal(1, suits).play(" ".join(winning_line(suits)[:moves])).position
    return SavedRound(7, 1, 10, Kind.RANDOM, suits, number, position, 0, 0, ranked=True, **fields)


def table_after(saved, action):
    known = Known(now=5000)
    while isinstance(decision := decide(saved, action, known), NeedsHints):
        known.found.hints[decision] = hints(decision.view)
    assert isinstance(decision, Change)
    return seal(ANN, PlayerState(), decision.round, known.now, decision)


@settings(max_examples=40)
@given(st.sampled_from([1, 2, 4]), st.integers(0, 60), st.integers())
def test_rounds_that_differ_only_in_hidden_cards_give_equal_tables(suits, moves, seed):
    real = at(suits, moves)
    other = real._replace(position=with_hidden_cards_shuffled(real.position, seed))
    assert other.position != real.position
    for action in (SetMark(), AskHint()):
        assert table_after(real, action) == table_after(other, action)


@settings(max_examples=20)
@given(secrets, secrets, st.integers())
def test_rounds_that_differ_only_in_a_secret_number_give_equal_tables(one, another, seed):
    real = at(4, 10, one, entry=ContestEntry(3, 9000, 9000))._replace(kind=Kind.CHALLENGE)
    other = real._replace(number=another, position=with_hidden_cards_shuffled(real.position, seed))
    assert table_after(real, SetMark()) == table_after(other, SetMark())
    assert seal(ANN, PlayerState(), real, now=9000).number == one


def test_a_table_can_be_written_as_json():
    for action in (AskHint(), typed("d 1-1"), typed("10-1 u")):
        written = json.loads(json.dumps(asdict(table_after(at(1, 0), action))))
        assert (written["id"], len(written["view"]["columns"])) == (7, 10)
        assert written["hint"] or written["news"]["refusal"] or written["news"]["notices"]


def test_deciding_twice_gives_the_same_and_changes_nothing():
    saved, known = at(1, 0), Known(now=5000)
    first = decide(saved, typed("10-1 d u"), known)
    assert decide(saved, typed("10-1 d u"), known) == first
    assert (saved, known) == (at(1, 0), Known(now=5000))
