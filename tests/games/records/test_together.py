"""A table that a whole channel plays."""

import asyncio
import random
from dataclasses import replace

import pytest

from bot.games.round.actions import RESTART, Agree, AskSolver, GiveUp, PlaySteps, Redo, Undo, typed
from bot.games.service import Games
from bot.model.rounds import Outcome
from bot.model.together import Motion, Share
from bot.storage.queries import steps
from bot.storage.saved_round import LoggedStep
from engine import Round, SpiderError
from solver.client import Solver
from tests.games.conftest import ScriptedSolver
from tests.games.records.club import DM, HOME, LINES
from tests.samples import refused

CHANNEL = (50,)
LINE = LINES[1, 1]


@pytest.fixture
def crowd(club, monkeypatch):
    monkeypatch.setattr("bot.games.shared.starting.random_number", lambda: 1)
    names = ["Ann", "Bob", "Cat", *(f"P{n}" for n in range(17))]
    return [club.player(name).at(HOME, channels=CHANNEL) for name in names]


async def table_of(player, **options):
    return await player.games.together.sit_down(player.actor, 1, **options)


async def taps(player, action, *, moderator=False):
    actor = replace(player.actor, moderator=moderator)
    action = typed(action) if isinstance(action, str) else action
    return await player.games.act(actor, action, (await table_of(player)).seen)


async def replayed(club, table):
    sql = "SELECT * FROM steps WHERE round = :round ORDER BY seq"
    game = Round.deal(1, 1)
    for entry in map(steps.read_entry, await club.database.quick.fetch(sql, round=table.id)):
        played = isinstance(entry, LoggedStep)
        game = game.apply(entry.step.play) if played else game.play(f"{entry.way}{entry.steps}")
    return game


async def test_it_is_kept_beside_each_players_own_round_and_never_ranks(crowd):
    ann, bob, *_ = crowd
    own = await ann.deal(3)
    await taps(ann, " ".join(LINE[:29]))
    assert (await taps(bob, LINE[29])).company.last_mover == "Bob"
    won = await taps(bob, " ".join(LINE[30:]))

    assert (won.outcome, won.ranks, won.news.bests) == (Outcome.WON, False, ())
    assert won.company.shares == (Share("Bob", 58), Share("Ann", 29))
    assert (await ann.look(own)).seen == own.seen
    assert ((await ann.stats()).played, await ann.leaders()) == (1, [])
    assert [await one.games.together.wins(one.actor) for one in crowd[:3]] == [1, 1, 0]
    assert (await table_of(bob)).id != won.id


async def test_it_is_reached_only_from_its_channel_and_not_by_a_removed_player(crowd):
    ann, bob, *_ = crowd
    table = await table_of(ann)
    with refused("not saved here"):
        await bob.games.act(bob.at(HOME, channels=(51,)).actor, typed("d"), table.seen)
    with refused("needs a channel"):
        await table_of(bob.at(DM))
    await ann.games.moderation.set_removed(HOME, bob.id, removed=True)
    for joining in (
        lambda: table_of(bob),
        lambda: bob.games.act(bob.actor, typed("d"), table.seen),
    ):
        with refused("removed you"):
            await joining()


async def test_taking_turns_lets_nobody_move_twice_running(crowd):
    ann, bob, *_ = crowd
    await table_of(ann, take_turns=True)
    await taps(bob, "10-1")
    with refused("takes turns"):
        await taps(bob, "d")
    await taps(bob, Undo())  # a mis-tap is his own to take back
    await taps(bob, Redo())
    with refused("takes turns"):
        await taps(ann, "d d")
    assert (await taps(ann, "d")).view.draws == 4


@pytest.mark.parametrize(
    ("action", "motion"),
    [
        (Undo(2), Motion.GO_BACK),
        (typed("u u r r"), Motion.GO_BACK),
        (RESTART, Motion.RESTART),
        (GiveUp(), Motion.NEW_DEAL),
        (AskSolver(sure=True), Motion.SOLVER),
    ],
)
async def test_one_player_cannot_wreck_it_but_two_can_agree(club, crowd, action, motion):
    ann, bob, cat, *_ = crowd
    club.start(club.database, solver := ScriptedSolver())
    await taps(ann, "10-1 8-10")
    before = await taps(bob, "d")
    for _ in range(2):
        asked = await taps(bob, action)
        assert (asked.company.motion, asked.company.proposer) == (motion, "Bob")
    with refused("another player"):
        await taps(bob, Agree())
    assert (asked.view, asked.over, solver.asked) == (before.view, False, 0)

    agreed = await taps(cat, Agree())
    assert agreed.company.motion is None
    assert agreed.view != before.view or agreed.over or solver.asked


async def test_the_starter_and_a_moderator_need_nobody_but_are_asked_before_a_restart(crowd):
    ann, bob, cat, *_ = crowd
    start = await table_of(ann)
    await taps(bob, "10-1 8-10 d d")
    assert (await taps(ann, Undo())).view.draws == 4
    assert (await taps(cat, Undo(), moderator=True)).view.draws == 5
    assert (await taps(ann, RESTART)).view != start.view
    assert (await taps(ann, Agree())).view == start.view


async def test_a_move_settles_a_proposal(crowd):
    ann, bob, cat, *_ = crowd
    await taps(ann, "10-1")
    await taps(bob, GiveUp())
    await taps(ann, "d")
    with refused("Nothing is waiting"):
        await taps(cat, Agree())


async def test_twenty_players_tapping_at_once_on_two_processes_leave_a_log_that_replays(
    club, crowd
):
    chance, other = random.Random(1), Games(club.database, Solver(0), lambda: club.now)
    table = await table_of(crowd[0])
    for _ in range(6):
        actions = [*(PlaySteps((play,)) for play in table.view.legal_moves), Undo()]
        tapping = (
            chance.choice([club.games, other]).act(one.actor, chance.choice(actions), table.seen)
            for one in chance.sample(crowd, 20)
        )
        answers = await asyncio.gather(*tapping, return_exceptions=True)
        assert sum(not isinstance(a, SpiderError) and not a.news.stale for a in answers) == 1
        table = await table_of(crowd[0])
    game = await replayed(club, table)
    assert (game.position, game.moves) == ((await club.saved(table)).position, table.moves)


async def test_a_players_data_has_their_steps_and_deleting_it_leaves_the_table_whole(club, crowd):
    ann, bob, *_ = crowd
    await taps(ann, " ".join(LINE[:2]))
    await taps(bob, LINE[2])
    await taps(ann, GiveUp())
    (exported,) = (await ann.export())["shared_tables"]
    assert (exported["started"], exported["your_steps"]) == (1, " ".join(LINE[:2]))

    await ann.erase()
    assert not any((await ann.export()).values())
    assert (await table_of(bob)).company.motion is None
    won = await taps(bob, " ".join(LINE[3:]))
    assert won.company.shares == (Share("Bob", 85), Share("", 2))
    assert (await replayed(club, won)).runs == 8
