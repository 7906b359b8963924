"""What holds over random play, and for any text."""

from collections import Counter
from contextlib import suppress
from itertools import chain, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.words.moves import as_typed
from engine import Position, Round, SpiderError, UnreadableError
from engine.cards import BLOCKS, CARDS, Card
from engine.deals import LAST_DEAL, read_deal_number
from engine.moves import Move, Step
from engine.ranking import best_place, effect, ranked
from engine.telling import tell
from tests.samples import load, wander, with_hidden_cards_shuffled

seeds = st.integers(0, 10**6)
few = settings(max_examples=12)
TABLE = Round(Position.parse(load("typed")["position"]))
PIECES = [*"0123456789 -x,>·dutjqkahsc♥♠→", "10", "to", "from", "draw", "undo", "²", "٣", "\0"]


@few
@given(seeds)
def test_all_104_cards_are_accounted_for(seed):
    for game in wander(seed):
        table = game.position
        gone = (Card(rank, suit) for suit in table.finished for rank in range(1, 14))
        pack = (Card(rank, suit) for suit in BLOCKS[table.suits] for rank in range(1, 14))
        assert Counter(chain(*table.down, *table.up, table.stock, gone)) == Counter(pack)


@few
@given(seeds)
def test_undo_restores_the_position_and_refunds_what_showed_nothing(seed):
    for before, after in pairwise(wander(seed)):
        if after.runs < 8:
            hidden = [sum(g.view.hidden) + g.view.draws for g in (before, after)]
            undone = after.undo()
            assert (undone.position, undone.history) == (before.position, before.history)
            assert undone.moves == before.moves + (hidden[0] > hidden[1])


@few
@given(seeds)
def test_every_notation_reads_back(seed):
    for before, after in pairwise(wander(seed)):
        step = after.history[-1]
        assert Position.parse(str(after.position), after.position.suits) == after.position
        assert Step.from_record(step.record) == step
        assert before.play(str(step.play)) == after
        assert before.play(as_typed(tell(before.view, step.play))) == after


@few
@given(seeds)
def test_the_legal_moves_are_exactly_those_that_can_be_played(seed):
    for game in list(wander(seed))[::50]:
        played = set()
        for source in range(10):
            for target in range(10):
                for size in range(1, game.view.movable[source] + 2):
                    with suppress(SpiderError):
                        played.add(game.apply(Move(source, target, size)).history[-1].play)
        assert played == set(game.view.card_moves)


@few
@given(seeds)
def test_a_columns_best_place_makes_progress_if_any_of_its_moves_does(seed):
    for game in wander(seed):
        view = game.view
        progress = [effect(view, move).progress for move in ranked(view)]
        assert progress == sorted(progress, reverse=True)
        for source in {move.source for move in view.card_moves}:
            best = best_place(view, source)
            any_does = any(effect(view, m).progress for m in view.card_moves if m.source == source)
            assert effect(view, best).progress == any_does


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=20))
def test_any_line_is_played_or_refused_in_inert_words(line):
    try:
        assert TABLE.play(line).moves >= 0
    except SpiderError as refusal:
        text = str(refusal)
    else:
        return
    assert text.endswith(".")
    assert not set(text) & set("@*_`~|<>[]\n\\")


@given(st.sampled_from(sorted(CARDS)), st.integers(1, 10), seeds)
def test_naming_a_card_tells_nothing_of_the_hidden_ones(card, target, seed):
    def answer(game):
        try:
            return game.play(f"{card} {target}").history[0].play
        except SpiderError as refusal:
            return str(refusal)

    assert answer(Round(with_hidden_cards_shuffled(TABLE.position, seed))) == answer(TABLE)


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_position_is_refused_or_is_a_whole_pack(data):
    text = str(TABLE.position)
    at = data.draw(st.integers(0, len(text)))
    cut = data.draw(st.integers(0, 6))
    damaged = text[:at] + data.draw(st.text("ATK29shSH/|- \n\0é", max_size=4)) + text[at + cut :]
    with suppress(UnreadableError):
        read = Position.parse(damaged)
        assert sum(map(len, (*read.down, *read.up, read.stock))) == 104
        assert Position.parse(str(read)) == read


@given(st.text("0123456789#,. -e٣", max_size=25) | st.text())
def test_any_text_is_a_deal_number_in_range_or_refused(text):
    with suppress(UnreadableError):
        assert 1 <= read_deal_number(text) <= LAST_DEAL
