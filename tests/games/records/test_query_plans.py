"""SQLite keeps no statistics here, so its plans on a small database are those on a large one."""

import re

import pytest

from bot.model.records import Measure
from bot.storage.interface import Connection
from tests.games.records.club import DAY, DM, HOME
from tests.writing import writing

# The columns by which each growing table may be searched, so as to meet nobody else's rows.
NARROW = {
    "rounds": "id=|player=|contest=|guild=",
    "steps": "round=|mover=",
    "names": "player=|guild=",
    "contests": "id=|creator=|closes_at[=>]|revealed=|edit_at[<>]",
    "removals": "player=|guild=",
}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def test_no_query_reads_through_other_peoples_rows(club, ann, bob, monkeypatch):
    fetch, asked = Connection.fetch, {}

    async def record(self, sql, /, **values):
        asked[sql] = values
        return await fetch(self, sql, **values)

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "fetch", record)
        await ann.win()
        daily = (await ann.daily()).contest.id
        await ann.at(DM).standings(daily)
        await bob.daily()
        for player in (ann, bob):
            await player.follow(stop=31)
        club.wait(DAY)
        await club.games.ratings.leaderboard(ann.actor)
        await club.games.ratings.head_to_head(HOME, ann.id, bob.id)
        for contest in (daily, await ann.challenge()):
            await ann.standings(contest)
        for measure in Measure:
            await ann.leaders(measure)
        await bob.stats(of=ann)
        await club.games.records.history(ann.actor, 10)
        await club.games.records.open_rounds(ann.actor)
        await club.games.moderation.find_players(HOME, "a", removed=True)
        await ann.export()
        await ann.erase()

    searched = set()
    async with writing(club.database) as db:
        for sql, values in asked.items():
            for row in await db.fetch(f"EXPLAIN QUERY PLAN {sql}", **values):
                if match := re.match(rf"(?:SCAN|SEARCH) ({'|'.join(NARROW)})\b", row["detail"]):
                    searched.add(match[1])
                    assert re.search(rf"\(({NARROW[match[1]]})", row["detail"]), sql
                    assert "AUTOMATIC" not in row["detail"], sql
                    if "rounds_by_guild" in row["detail"]:
                        assert ":since" in sql, f"only a leaderboard may read a whole server: {sql}"
                        assert "COVERING" in row["detail"], sql
    assert searched == NARROW.keys()
