"""A contest's round can be reviewed once nothing in it counts any more."""

import pytest

from bot.games.errors import RefusedError
from bot.games.round.actions import AskHint, GiveUp
from tests.games.conftest import ScriptedSolver
from tests.games.records.club import FIVE_DRAWS, HOUR, LOSER
from tests.samples import refused


@pytest.fixture(autouse=True)
async def with_a_solver(club, ann, bob):
    """The deals are picked first, since a solver would pick others."""
    await bob.daily(LOSER, suits=2)
    await bob.daily()
    club.start(club.database, ScriptedSolver())


async def review(player, table):
    return await player.games.reviewing.review(player.actor, table.id)


async def test_a_won_round_is_reviewed_without_its_number_and_practice_waits(club, ann):
    await ann.daily()
    won = await ann.follow()
    table, found = await review(ann, won)
    assert (table.number, table.ranks, table.can_review) == (None, True, True)
    with refused("practise"):
        await club.games.practice.begin(ann.actor, won.id, found.line, 3)

    club.wait(24 * HOUR)
    assert (await club.games.practice.begin(ann.actor, won.id, found.line, 3)).number == 1


async def test_a_round_that_undo_could_reopen_has_no_review(ann):
    await ann.daily(suits=2)
    lost = await ann.play(FIVE_DRAWS)
    assert (lost.outcome, lost.can_review) == ("lost", False)
    with refused("review"):
        await review(ann, lost)


async def test_after_midnight_here_the_review_opens_but_changes_no_result(club, ann):
    daily = (await ann.daily()).contest.id
    begun = await ann.follow(stop=31)
    before = (await ann.standings(daily)).ranking
    club.wait(12 * HOUR)

    table, found = await review(ann, begun)
    assert table.number is None
    with refused("practise"):
        await club.games.practice.begin(ann.actor, begun.id, found.line, 3)
    with pytest.raises(RefusedError, match="help_locked"):
        await club.games.act(ann.actor, AskHint())
    assert not (await ann.follow(start=31)).ranks
    assert (await ann.standings(daily)).ranking == before


async def test_a_racer_who_is_done_has_a_review_and_one_who_is_not_has_none(club, ann, bob):
    club.start(club.database)
    contest = await ann.race(bob)
    club.start(club.database, ScriptedSolver())
    tables = []
    for player in (ann, bob):
        await club.games.races.play(player.actor, contest)
        tables.append(await player.follow(stop=31))
    await club.games.act(ann.actor, GiveUp())

    table, found = await review(ann, tables[0])
    assert table.number is None
    with refused("practise"):
        await club.games.practice.begin(ann.actor, table.id, found.line, 3)
    with refused("review"):
        await review(bob, tables[1])
