"""What a restore does not take back."""

import shutil
from pathlib import Path

import pytest

from bot.games.round.actions import RevealNumber
from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.locations import locate
from bot.storage.queries import deal_pool
from bot.storage.queries.forgetting import forget_player, forget_server
from tests.games.records.club import DAY, HOME, Club
from tests.games.records.conftest import ann, bob, club
from tests.releases.make import FOLDER
from tests.samples import refused

__all__ = ["ann", "bob", "club"]
from tests.storage.notes import opened
from tests.storage.played import fill_every_table, tables_naming
from tests.storage.test_health import zero_a_page


@pytest.fixture
def save(database_url):
    return lambda: back_up(database_url)


@pytest.fixture
def put_back(database_url):
    return lambda file: restore(database_url, file)


async def column(club, sql):
    return [next(iter(row)) for row in await club.database.quick.fetch(sql)]


async def test_a_deleted_player_stays_deleted_through_any_number_of_restores(
    ann, bob, save, put_back, database_url
):
    before_she_came = await save()
    await ann.win()
    await bob.win()
    with_her = await save()
    await ann.erase()

    for file in (with_her, before_she_came, with_her, with_her):
        await put_back(file)
        assert await tables_naming(database_url, ann.id, "player") == set()
    assert [name for name, _ in await bob.leaders()] == ["Bob"]


async def test_a_player_who_came_back_keeps_what_she_played_since(ann, save, put_back):
    await ann.win()
    first_life = await save()
    await ann.erase()
    await ann.win()
    second_life = await save()

    await put_back(first_life)
    assert await ann.leaders() == []
    await put_back(second_life)
    assert await ann.leaders() == [("Ann", 1)]

    await ann.erase()
    await put_back(second_life)
    assert await ann.leaders() == []


async def test_the_record_of_a_deletion_names_nobody(club, ann):
    await ann.win()
    await ann.erase()
    [row] = await club.database.quick.fetch("SELECT * FROM deletions")
    assert [len(value) for value in row] == [16, 8]
    assert str(ann.id)[:8] not in "".join(row)


async def test_deleting_and_a_restore_give_no_second_try_at_a_contest(ann, save, put_back):
    await ann.daily()
    file = await save()
    await ann.erase()
    await put_back(file)
    with refused("deleted"):
        await ann.daily()


async def test_a_forgotten_server_stays_forgotten(club, ann, save, put_back, database_url):
    await ann.win()
    file = await save()
    await forget_server(club.database, HOME)
    await put_back(file)
    assert await tables_naming(database_url, HOME, "guild") == set()
    assert "rounds" in await tables_naming(database_url, ann.id, "player")


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
async def test_a_backup_of_an_older_release_brings_nobody_back(
    club, put_back, database_url, version
):
    file = Path(shutil.copy(FOLDER / version / "spiderbot.db", "old.db"))
    await put_back(file)
    gone, *others = await column(club, "SELECT player FROM players ORDER BY player")
    await forget_player(club.database, gone)

    await put_back(file)
    assert await column(club, "SELECT player FROM players ORDER BY player") == others
    assert "rounds" not in await tables_naming(database_url, gone, "player")


async def test_what_moderators_took_off_the_boards_stays_off(club, ann, bob, save, put_back):
    moderation, cy = club.games.moderation, club.player("Cy")
    empty = await save()
    won = await ann.win()
    await bob.win()
    await cy.win()
    file = await save()
    await moderation.set_removed(HOME, bob.id, removed=True)
    sql = "UPDATE rounds SET struck = 1 WHERE id = :id"
    await club.database.write(lambda db: db.execute(sql, id=won.id), key=None)

    await put_back(empty)
    await put_back(file)
    assert await ann.leaders() == [("Cy", 1)]

    # A result that is put back is not struck again.
    await club.database.write(lambda db: db.execute(sql.replace("1", "0"), id=won.id), key=None)
    await put_back(file)
    assert len(await ann.leaders()) == 2

    await moderation.start_afresh(HOME)
    await put_back(file)
    assert await ann.leaders() == []


async def test_no_link_or_cookie_outlives_a_restore(club, ann, save, put_back):
    await ann.deal()
    browsing = club.games.browsing
    spent, link = [(await browsing.link(ann.actor)).partition("#")[2] for _ in range(2)]
    assert await browsing.enter(spent)
    await put_back(await save())
    assert await browsing.enter(link) is None
    assert await column(club, "SELECT hash FROM passes") == []


@pytest.mark.parametrize("how", ["asked for", "won", "left"])
async def test_a_round_whose_number_was_shown_comes_back_unranked(ann, bob, save, put_back, how):
    empty = await save()
    await ann.deal()
    await ann.follow(stop=2)
    await bob.deal()
    file = await save()
    if how == "asked for":
        await ann.games.act(ann.actor, RevealNumber(sure=True))
    else:
        await (ann.follow(start=2) if how == "won" else ann.deal(2))

    for files in ([file], [empty, file]):
        for each in files:
            await put_back(each)
        hers, his = await ann.look(), await bob.look()
        assert (hers.number, bool(hers.unranked)) == (1, True)
        assert (his.number, his.unranked) == (None, None)


async def test_a_contest_that_ended_does_not_open_again(club, ann, bob, save, put_back):
    cancelled = await ann.challenge()
    await ann.join(cancelled)
    daily = await bob.daily()
    file = await save()
    await club.games.challenges.cancel(HOME, cancelled)
    club.wait(3 * DAY)
    await bob.look(daily)
    club.wait(-3 * DAY)

    await put_back(file)
    assert await column(club, "SELECT revealed FROM contests") == [1, 1]
    assert await column(club, "SELECT id FROM contests WHERE cancelled = 1") == [cancelled]
    assert not (await bob.look(daily)).in_contest


async def test_a_deal_that_was_dealt_does_not_return_to_the_stock(club, save, put_back):
    shelf = deal_pool.DealKind(1, secret=True, grade=None)
    for number in (10**19, 10**19 + 1):
        await club.database.write(lambda db, n=number: deal_pool.add(db, n, shelf), key=None)
    file = await save()
    dealt = await club.database.write(lambda db: deal_pool.take(db, shelf), key=None)

    await put_back(file)
    [left] = await column(club, "SELECT number FROM winnable_deals")
    assert int(left) != dealt


@pytest.mark.parametrize("lost", ["puzzles", "deletions", "the file"])
async def test_deletions_outlast_the_loss_of_the_database(sqlite_url, lost):
    await fill_every_table(sqlite_url, 7, 8)
    file = await back_up(sqlite_url, Path("old.db"))
    async with opened(sqlite_url) as database:
        await Club(database).games.profiles.erase(7)
    if lost != "puzzles":
        await back_up(sqlite_url)
    if lost == "the file":
        locate(sqlite_url).unlink()
    else:
        zero_a_page(locate(sqlite_url), lost)()

    restored = await restore(sqlite_url, file)

    assert restored.carried.whole == (lost != "deletions")
    assert "rounds" not in await tables_naming(sqlite_url, 7, "player")
    assert "rounds" in await tables_naming(sqlite_url, 8, "player")
