"""Stale and altered `custom_id`s, and the limits on a message."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.board.message import board
from bot.chat.board.rows import second_tap_rows, usual_rows
from bot.chat.commands import TAPS
from bot.games.codes import Notice, Unranked
from bot.games.errors import RefusedError
from bot.games.round.dealing import Order
from bot.games.round.table import ContestState, News, ShownHint, Table
from bot.model.rounds import Kind
from bot.screens.context import Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.deals import deal_args
from bot.screens.more import in_chat
from bot.screens.routes import IN_BROWSER, SCREENS
from bot.screens.screen import Button
from engine.cards import Suit
from engine.codes import Aim
from engine.moves import DRAW, Step
from engine.outlook import Outlook
from engine.reasons import because
from engine.telling import tell
from tests.render.tables import random_view
from tests.standin.limits import check_body

numbers = st.integers(0, 2**63 - 1)
NASTY = [0, 1, 2, 4, 9, 10, 13, 10**6, 2**63 - 1, 2**63, 10**20 - 1]


def test_every_verb_has_one_handler():
    assert [verb for verb in Verb if verb not in TAPS and verb not in IN_BROWSER] == []
    with pytest.raises(ValueError, match="Two functions answer"):
        Taps(TAPS, SCREENS)


@given(
    st.sampled_from(Verb),
    numbers,
    numbers,
    st.integers(0, 10**9 - 1),
    st.lists(st.integers(0, 10**20 - 1), max_size=4),
)
def test_a_control_reads_back(verb, owner, subject, revision, args):
    control = Control(verb, owner, subject, revision, tuple(args))
    assert Control.parse(str(control)) == control


@settings(max_examples=300)
@given(
    st.text() | st.from_regex(r"(move|deal|x)(:[0-9٣.-]{0,21}){3,5}\n?", fullmatch=True),
    st.lists(st.text("019.-x"), max_size=2),
)
def test_any_custom_id_is_read_or_refused(custom_id, values):
    try:
        control = Control.parse(custom_id, values)
    except RefusedError:
        return
    assert Control.parse(str(control)) == control
    assert 0 <= control.subject < 2**63


async def test_an_altered_custom_id_is_answered_and_never_touches_another_round(ann, bob):
    await ann.slash("deal", number="1")
    await ann.slash("draw")
    anns, chance = (await ann.table()), random.Random(1)
    for verb in Verb:
        for own in (False, True, True):
            await bob.slash("deal")
            subject = (await bob.table()).seen if own else anns.seen
            args = tuple(chance.choice(NASTY) for _ in range(chance.randrange(5)))
            await bob.tap_as_posted(str(Control(verb, bob.id, *subject, args)))
    assert (await ann.table()) == anns


@pytest.mark.parametrize("seed", range(12))
async def test_the_wordiest_board_fits_for_any_position(seed):
    view = random_view(seed)
    play = view.card_moves[-1] if view.card_moves else DRAW
    aim = because(Aim.LATER_FINISH, suit=Suit.DIAMONDS)
    big = 2**63 - 1
    undid = because(Notice.UNDID_MANY, n=10_000, told=tell(view, play))
    table = Table(
        *(big, 10**9 - 1, big, Kind.CHALLENGE, 4, 10**20 - 1, view),
        moves=10_000,
        seconds=10**6,
        outlook=Outlook.UNKNOWN,
        contest=ContestState(big, big, is_open=False),
        unranked=because(Unranked.OUTSIDE_SERVER),
        hint=ShownHint(play, aim, True, 30, 6, 6, False),
        last_step=Step(DRAW, turned=tuple(range(10))),
        news=News(notices=(undid, because(Notice.CLEAN_WIN_SPENT))),
    )
    source = play.source if view.card_moves else 0
    order = deal_args(Order(number=table.number), 4)
    for rows in (
        usual_rows(table),
        in_chat(table, served=True),
        second_tap_rows(table, source),
        [[Button("Yes", on(table, Verb.DEAL, *order))]],
    ):
        message = board(table, "*" * 32, rows, "n" * 130).as_text()
        components = message.to_send()["view"].to_components()
        body = {"type": 4, "data": {"content": message.text, "components": components}}
        check_body("POST", "/interactions/1/token/callback", body)
        assert all(str(pile[-1]) in message.text for pile in view.columns if pile)
