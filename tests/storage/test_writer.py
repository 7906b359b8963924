"""SQLite's writer: writes that wait together share a commit, and share nothing else."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.errors import FullError, LostError
from bot.storage.locations import locate
from tests.storage.notes import add, insert, opened, saved, saved_in
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


@pytest.fixture
async def database(sqlite_url):
    async with opened(sqlite_url) as database:
        yield database


@pytest.fixture
async def statements(database):
    """All that the writer has run."""
    run = []
    await database._writer.connection.driver.set_trace_callback(run.append)
    return run


def note(number, body="text"):
    async def work(connection):
        await insert(connection, number, body)
        return number

    return work


def begin(database, *works):
    return [asyncio.create_task(database.write(work, key=None)) for work in works]


async def together(database, *works):
    """Each one's result, or the class of its error."""
    async with asyncio.timeout(10):
        answers = await asyncio.gather(*begin(database, *works), return_exceptions=True)
    return [type(each) if isinstance(each, BaseException) else each for each in answers]


async def refuse(connection):
    await insert(connection, 50)
    raise ValueError


async def break_a_rule(connection):
    await insert(connection, 50)
    await insert(connection, 50)


async def fail_at_the_commit(connection):
    await connection.execute("PRAGMA defer_foreign_keys = ON")
    await connection.execute("INSERT INTO notes (id, writer) VALUES (50, 99)")


async def end_the_transaction(connection):
    await insert(connection, 50)
    await connection.execute("INSERT OR ROLLBACK INTO notes (id) VALUES (50)")


async def wait_for_something_cancelled(connection):
    await insert(connection, 50)
    cancelled = asyncio.Future()
    cancelled.cancel()
    await cancelled


async def test_writes_that_wait_together_share_one_commit(database, statements):
    assert await together(database, *map(note, range(20))) == list(range(20))
    assert statements.count("COMMIT") == 1
    assert await saved(database) == list(range(20))


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    ("work", "error"),
    [
        (refuse, ValueError),
        (break_a_rule, sqlite3.IntegrityError),
        (fail_at_the_commit, sqlite3.IntegrityError),
        (end_the_transaction, sqlite3.IntegrityError),
        (wait_for_something_cancelled, RuntimeError),
        (note(50, "x" * 200_000), FullError),
    ],
)
async def test_one_that_fails_takes_no_other_with_it(database, work, error, place):
    async with writing(database) as connection:
        await connection.execute("PRAGMA max_page_count = 20")
    works, answers = [note(1), note(2)], [1, 2]
    works.insert(place, work)
    answers.insert(place, error)

    assert await together(database, *works) == answers
    assert await saved(database) == [1, 2]


async def test_no_answer_comes_before_the_commit(database, sqlite_url):
    early = begin(database, note(1), refuse)
    async with writing(database) as connection:
        assert await connection.fetch("SELECT 1 FROM notes")
        await asyncio.sleep(0.02)
        assert not any(write.done() for write in early)
        assert await saved(database) == []

    assert await early[0] == 1
    assert isinstance(early[1].exception(), ValueError)
    with closing(sqlite3.connect(locate(sqlite_url))) as other:
        assert other.execute("SELECT id FROM notes").fetchall() == [(1,)]


async def test_a_caller_who_gives_up_gets_all_of_its_write_or_none(database):
    halfway, go_on = asyncio.Event(), asyncio.Event()

    async def slow(connection):
        await insert(connection, 1)
        halfway.set()
        await go_on.wait()
        await insert(connection, 2)

    begun, not_begun, patient = begin(database, slow, note(3), note(4))
    await halfway.wait()
    begun.cancel()
    not_begun.cancel()
    go_on.set()

    assert await patient == 4
    assert await saved(database) == [1, 2, 4]


async def test_a_write_that_has_ended_cannot_slip_into_the_next(database):
    async with writing(database) as kept:
        pass
    async with writing(database):
        with pytest.raises(RuntimeError, match="already ended"):
            await insert(kept, 1)
    assert await saved(database) == []


async def test_closing_saves_the_writes_that_wait_and_refuses_later_ones(database, sqlite_url):
    waiting = begin(database, *map(note, range(50)))
    await asyncio.sleep(0)
    await database.close()

    assert await asyncio.gather(*waiting) == list(range(50))
    with pytest.raises(LostError):
        await add(database, 99)
    assert await saved_in(sqlite_url) == list(range(50))


async def test_when_the_file_vanishes_no_write_of_the_group_seems_saved(database, sqlite_url):
    async def delete_the_file(_):
        locate(sqlite_url).unlink()

    assert await together(database, note(1), delete_the_file, note(2)) == [LostError] * 3
