"""A contest's round has one outcome once it closes, in statistics and in history alike."""

import pytest

from bot.games.round.actions import typed
from bot.model.players import Actor
from tests.games.records.club import DEAD_END, FIVE_DRAWS

ANN = Actor(1, "Ann", guild=10)


@pytest.mark.parametrize(("line", "lost", "abandoned"), [(FIVE_DRAWS, 1, 0), ("d", 0, 1)])
async def test_a_contests_round_ends_when_it_closes(
    games, clock, monkeypatch, line, lost, abandoned
):
    async def counted():
        (listed,) = await games.records.history(ANN, 5)
        stats = (await games.records.stats(ANN))[0]
        return stats.lost, stats.abandoned, list(stats.recent) == [listed.outcome], listed.dead_end

    monkeypatch.setattr("bot.games.contests.entering.random_number", lambda **_: DEAD_END)
    await games.contests.daily(ANN, 1)
    await games.act(ANN, typed(line))
    assert await counted() == (0, 0, False, bool(lost))
    clock.seconds += 86_400
    assert await counted() == (lost, abandoned, True, bool(lost))
