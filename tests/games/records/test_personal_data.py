"""Exporting and deleting a player's data. Every table is searched, so a new one is not missed."""

import json

import pytest

from bot.games.errors import NoRoundError
from bot.games.limits import CHALLENGES_A_PLAYER
from bot.games.round.actions import typed
from bot.model.records import ModeStats
from bot.storage.database import open_database
from bot.storage.locations import locate, open_bulk
from engine.round import Round
from tests.games.records.club import AWAY, DAY, DM, HOME, Club
from tests.samples import refused

# A table added later must be filled by `live_a_full_life`, or be named here.
IMPERSONAL = {"spiderbot_migrations", "guilds", "interactions", "winnable_deals", "notes"}
IMPERSONAL |= {"schedules", "daily_posts", "deletions", "held_over", "races"}


@pytest.fixture
def whole_database(database_url):
    async def read():
        async with open_bulk(locate(database_url)) as database:
            return {
                table: [dict(row) for row in await database.fetch(f"SELECT * FROM {table}")]
                for table in await database.tables()
            }

    return read


def about(tables, *clues):
    """The rows, by table, that hold any of these ids or names in any column."""
    found = {
        table: [row for row in rows if any(str(clue) in repr(row) for clue in clues)]
        for table, rows in tables.items()
    }
    return {table: rows for table, rows in found.items() if rows}


async def live_a_full_life(player):
    """Returns the ids of the rounds played."""
    await player.daily(suits=4)
    await player.erase()
    tables = [await player.win(), await player.at(DM).lose(), await player.at(AWAY).deal()]
    await player.hint()
    tables += [await player.daily(), await player.join(await player.challenge())]
    await player.play("d")
    await player.games.profiles.set(player.actor, two_taps=True)
    await player.games.puzzling.answer(player.actor, 1, 1, 0)
    await player.games.profiles.swap_board(player.id, 10, 20)
    await player.games.browsing.link(player.actor)
    await player.games.races.open(player.actor, 2)
    await player.games.moderation.set_removed(AWAY, player.id, removed=True)
    return [table.id for table in tables]


async def test_the_export_holds_every_row_about_the_player_and_none_about_others(
    ann, bob, whole_database
):
    rounds = await live_a_full_life(ann)
    await live_a_full_life(bob)
    tables = await whole_database()
    held, export = about(tables, ann.id, *rounds), json.loads(json.dumps(await ann.export()))

    assert held.keys() == tables.keys() - IMPERSONAL
    steps = held.pop("steps")
    assert sum(len(row["steps"].split()) for row in export["rounds"]) == len(steps)
    assert {table: len(rows) for table, rows in export.items() if rows} == {
        table: len(rows) for table, rows in held.items()
    }
    for table, rows in held.items():
        assert rows[0].keys() - export[table][0].keys() <= {"advice"}
    assert about(export, bob.id, bob.name) == {}


async def test_exported_steps_replay_the_round(ann):
    await ann.deal(chosen=True)
    await ann.play("d d u u")
    table = await ann.follow(stop=70)

    (row,) = (await ann.export())["rounds"]
    replayed = Round.deal(int(row["number"]), row["suits"]).play(row["steps"])
    assert (replayed.position, replayed.moves) == (
        (await ann.club.saved(table)).position,
        row["moves"],
    )


async def test_the_export_shows_no_secret_number_hidden_card_or_unpaid_hint(ann, real_secrets):
    await ann.deal()
    await ann.hint()
    secrets = [await ann.club.number(await ann.daily())]
    secrets.append(await ann.club.number(await ann.join(await ann.challenge())))

    export = await ann.export()
    assert about(export, *secrets) == {}
    for row in export["rounds"]:
        assert "advice" not in row
        assert row["position"].count("??") == 44 + 50


async def test_deletion_leaves_only_the_markers_and_touches_nobody_else(
    club, ann, bob, whole_database
):
    rounds = await live_a_full_life(ann)
    await live_a_full_life(bob)
    bobs = await bob.export()

    await ann.erase()
    left = about(await whole_database(), ann.id, ann.name, *rounds)
    assert {table: {tuple(row) for row in rows} for table, rows in left.items()} == {
        "removals": {("player", "guild")},
        "spent_entries": {("player", "contest", "role", "closes_at")},
    }
    assert await bob.export() == bobs

    club.wait(DAY)
    await club.games.prune()
    assert about(await whole_database(), ann.id) == {
        "removals": [{"player": ann.id, "guild": AWAY}]
    }


async def test_a_deleted_name_is_overwritten_in_an_sqlite_file(sqlite_url):
    async def file_after(action):
        database = await open_database(sqlite_url)
        await action(Club(database).player("Wilhelmina"))
        await database.close()
        return locate(sqlite_url).read_bytes()

    assert b"Wilhelmina" in await file_after(lambda player: player.win(chosen=True))
    assert b"Wilhelmina" not in await file_after(lambda player: player.erase())


async def test_a_long_history_is_deleted_whole_with_a_marker_for_its_open_contest(
    club, ann, whole_database
):
    await ann.daily()
    await ann.erase()
    club.wait(DAY)
    await ann.daily(suits=2)
    club.wait(DAY)
    open_contest = (await ann.daily()).contest.id
    for _ in range(45):
        await ann.deal()

    await ann.erase()
    left = about(await whole_database(), ann.id)
    assert list(left) == ["spent_entries"]
    assert [row["contest"] for row in left["spent_entries"]] == [open_contest]


async def test_after_deletion_a_player_is_a_newcomer_and_old_boards_do_nothing(ann, bob):
    contest = (await ann.daily()).contest.id
    await ann.follow()
    old_board = (await ann.deal()).seen
    await ann.erase()

    assert await bob.leaders() == await bob.listed(contest) == []
    assert await ann.stats() == ModeStats(1)
    with pytest.raises(NoRoundError):
        await ann.games.act(ann.actor, typed("d"), old_board)
    assert not any(rows for table, rows in (await ann.export()).items() if table != "spent_entries")
    assert (await ann.deal()).news.notices


async def test_deletion_gives_no_second_entry(club, ann, bob):
    challenge = await bob.challenge()
    await ann.join(challenge)
    await ann.daily()
    await ann.erase()
    await ann.erase()
    await club.games.prune()

    with refused("your one round"):
        await ann.join(challenge)
    with refused("your one round"):
        await ann.at(AWAY).daily()
    assert (await ann.daily(suits=2)).ranks
    club.wait(DAY)
    assert (await ann.daily()).ranks


async def test_deletion_neither_ends_a_players_challenges_nor_lifts_their_limit(club, ann, bob):
    contests = [await ann.challenge() for _ in range(CHALLENGES_A_PLAYER)]
    await ann.erase()

    assert (await bob.join(contests[0])).ranks
    assert (await ann.join(contests[0])).ranks
    with refused("You have 3 challenges"):
        await ann.challenge()
    club.wait(DAY)
    assert await ann.challenge()


async def test_deletion_does_not_lift_a_removal_and_a_moderator_still_can(club, ann):
    moderator = club.games.moderation
    await ann.win()
    await moderator.set_removed(HOME, ann.id, removed=True)
    await ann.erase()
    assert await moderator.find_players(HOME, "", removed=True) == [(ann.id, f"Player {ann.id}")]

    await ann.win()
    assert await ann.leaders() == []
    await moderator.set_removed(HOME, ann.id, removed=False)
    assert await ann.leaders() == [("Ann", 1)]
