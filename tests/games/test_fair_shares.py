"""One player's requests, racing each other or another player's."""

import asyncio

from bot.games import service
from bot.games.errors import RefusedError
from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.model.players import Actor
from bot.model.records import Measure
from bot.storage.queries import results
from tests.samples import exported

ANN, BOB = Actor(1, "Ann", guild=10), Actor(2, "Bob", guild=10)


async def test_nothing_that_races_a_deletion_leaves_a_row(games, database):
    for delay in range(6):
        table = await games.dealing.deal(ANN, Order(1))

        async def late(work, turns=delay):
            for _ in range(turns):
                await asyncio.sleep(0.001)
            return await work

        renamed = Actor(1, "Annie", guild=11)
        await asyncio.gather(
            late(games.act(renamed, typed("d"), table.seen)),
            late(games.look(renamed, table.id)),
            games.profiles.erase(ANN.id),
            games.profiles.swap_board(ANN.id, 5, 6),
            return_exceptions=True,
        )
        assert not any((await exported(games, ANN.id)).values())
        assert await database.quick.fetch("SELECT * FROM steps") == []


async def test_a_leaderboard_waits_for_one_of_another_players_at_most(games, monkeypatch):
    askers, count = [], results.leaderboard

    async def noted(db, guild, suits, measure, since, asker, page):
        askers.append(asker)
        await asyncio.sleep(0.05 if len(askers) == 1 else 0)
        return await count(db, guild, suits, measure, since, asker, page)

    monkeypatch.setattr(results, "leaderboard", noted)
    ask = games.records.leaderboard
    await asyncio.gather(*(ask(who, 1, Measure.STREAK, month=False) for who in [*[ANN] * 10, BOB]))
    assert askers.index(BOB.id) <= 1


async def test_a_player_has_one_export_made_at_a_time(games):
    await games.dealing.deal(ANN, Order(1))
    asking = (games.exports.make(ANN.id, 10) for _ in range(5))
    first, *others = await asyncio.gather(*asking, return_exceptions=True)
    assert first.zipped
    assert [type(other) for other in others] == [RefusedError] * 4


async def test_an_idle_bot_stops_pruning_until_someone_plays(games, solver, monkeypatch):
    pruned, prune = asyncio.Queue(), games.prune

    async def noted():
        await prune()
        pruned.put_nowait(True)

    monkeypatch.setattr(service, "_PRUNE_SECONDS", 0)
    monkeypatch.setattr(games, "prune", noted)
    solver.workers = 0
    games.start()
    await pruned.get()
    await asyncio.sleep(0.1)
    assert pruned.empty()
    await games.dealing.deal(ANN, Order(1))
    await asyncio.wait_for(pruned.get(), 10)
    await games.close()
