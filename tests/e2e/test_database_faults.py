"""The database misbehaves: what the player is told, what the host is told, and what is kept."""

import pytest

from bot import __version__
from bot.storage.database import open_database
from bot.storage.interface import LEDGER
from bot.storage.locations import locate
from bot.storage.queries import upkeep
from tests.e2e.crowd import seen
from tests.standin import BotProcess
from tests.storage.notes import damage
from tests.writing import writing

DRAW = "Draw (5)"


async def pragma(bot, text):
    """Set something on the connection that the bot writes with."""
    await bot.database._writer.connection.execute(f"PRAGMA {text}")


async def test_a_slow_database_is_answered_in_time(discord, start, sqlite_url, other_program):
    """With the real timers, so all at once."""
    bot = await start(sqlite_url)
    tapper, typist, shy = (discord.player(name, discord.server()) for name in "ABC")
    board = (await tapper.slash("deal")).message
    await typist.slash("deal")
    await shy.slash("deal", private=True)
    await tapper.tap(board, "More")
    more = board.snapshot()
    await tapper.tap(board, "Back")
    await bot.idle()

    other_program.execute("BEGIN IMMEDIATE")
    tap = await tapper.tap(board, DRAW, wait=False)
    public, private = [await player.slash("draw", wait=False) for player in (typist, shy)]
    assert (await tapper.tap(more, "Type moves")).modal
    assert (await typist.autocomplete("move", "moves")).choices
    for action in (tap, public, private):
        assert (await action.acknowledged()).deferred
    other_program.execute("ROLLBACK")

    assert await bot.lines() == []
    assert "Draw (4)" in board.labels
    assert typist.messages == public.followups
    assert shy.messages == [private.original]
    assert "Draw (4)" in public.message.labels
    assert "Draw (4)" in private.message.labels
    assert not public.message.ephemeral
    assert all(message.ephemeral for message in shy.place.history.values())


async def test_a_locked_database_refuses_the_move(bot, ann, board, other_program, monkeypatch):
    monkeypatch.setattr("bot.storage.interface.LOCK_WAIT", 0.05)
    other_program.execute("BEGIN IMMEDIATE")
    refusal = (await ann.tap(board, DRAW)).message
    (line,) = await bot.lines()
    assert refusal.ephemeral
    assert "busy, so that was not done" in refusal.text
    assert "close any other program" in line

    other_program.execute("ROLLBACK")
    await ann.tap(board, DRAW)
    assert "Last move: draw" in board.text
    assert seen(board).revision == 1


@pytest.mark.parametrize(
    ("fault", "cure", "advice"),
    [
        ("max_page_count = 1", "max_page_count = 1000", "free some disk space"),
        ("query_only = ON", "query_only = OFF", "let the bot's user write"),
    ],
)
async def test_a_database_that_takes_no_writes_keeps_every_shown_move(
    bot, ann, board, fault, cure, advice
):
    await ann.tap(board, DRAW)
    await pragma(bot, fault)
    refusal = (await ann.slash("move", moves="d u " * 400)).message
    (line,) = await bot.lines()
    assert refusal.ephemeral
    assert "Every move that you have seen is kept" in refusal.text
    assert advice in line
    assert (await ann.tap(board, "More")).message is board  # looking needs no write
    await ann.tap(board, "Back")

    await pragma(bot, cure)
    await ann.tap(board, "Draw (4)")
    assert "Draw (3)" in board.labels
    assert seen(board).revision == 2


async def test_a_write_that_fails_half_way_leaves_nothing(database):
    async def fail(connection):
        await upkeep.remember(connection, "note", "half")
        raise LookupError

    with pytest.raises(LookupError):
        await database.write(fail, key=None)
    assert (
        await database.write(lambda connection: upkeep.recall(connection, "note"), key=None) is None
    )


async def test_damage_under_a_running_bot_is_named(bot, ann, board, sqlite_url, other_program):
    other_program.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    damage(locate(sqlite_url))
    refusal = (await ann.tap(board, DRAW)).message
    (line,) = await bot.lines()
    assert "tell the bot's host" in refusal.text
    assert "spiderbot restore" in line


async def test_one_unreadable_round_does_not_stop_its_player(bot, ann, board, other_program):
    other_program.execute("UPDATE rounds SET position = 'KS / ?'")
    refusal = (await ann.tap(board, DRAW)).message
    (line,) = await bot.lines()
    assert "damaged" in refusal.text
    assert f"Round {seen(board).round} cannot be read" in line
    assert DRAW in (await ann.tap(refusal, "2 suits")).message.labels


@pytest.mark.parametrize(("fault", "advice"), [("corrupt", "restore"), ("newer", "upgrade")])
@pytest.mark.thorough
async def test_a_database_that_cannot_be_used_is_refused_untouched(
    discord, tmp_path, sqlite_url, fault, advice
):
    database = await open_database(sqlite_url)
    if fault == "newer":
        async with writing(database) as connection:
            await connection.execute(f"INSERT INTO {LEDGER} VALUES (9999)")
    await database.close()
    file = locate(sqlite_url)
    if fault == "corrupt":
        damage(file)
    before = file.read_bytes()

    bot = BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url)
    assert await bot.run() == 2
    version, line = bot.logs.splitlines()
    assert f"Spiderbot {__version__}" in version
    assert str(file) in line
    assert advice in line
    assert file.read_bytes() == before
    assert discord.gateway.logins == 0
