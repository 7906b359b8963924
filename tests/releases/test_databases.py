"""The database of each release opens whole in this one. `make.py` describes what is in them."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.games.round.actions import RESTART, Agree, PlayHint
from bot.games.round.dealing import Order
from bot.model.rounds import Outcome
from bot.storage.database import open_database
from engine.round import Round
from tests.games.records.club import AWAY, DAY, DM, HOME, Club, Player
from tests.releases.answers import answers, as_far_as, board
from tests.releases.make import FOLDER, THIRD, digests
from tests.samples import refused

VERSIONS = sorted(path.parent.name for path in FOLDER.glob("*/recorded.json"))


def _as_today(recorded):
    """Strict servers and strict rounds have become the only kind."""
    recorded.pop("strict_ranks", None)
    return recorded | {"kind": "random"} if recorded.get("kind") == "strict" else recorded


def _count_closed_dailies(answers):
    """Ann and Bob each left a daily deal unfinished, which those releases went on calling open."""
    for name, listed in (("Ann", 3), ("Bob", 4)):
        answers[f"{name}: history"][listed]["outcome"] = "abandoned"
        figures = answers[f"{name}: statistics"][0]
        figures["abandoned"] += 1
        figures["recent"].insert(3, "abandoned")
    answers["Ann: statistics"][0].update(streak=1, best_streak=3)


class Release:
    def __init__(self, folder, scratch):
        self.recorded = json.loads((folder / "recorded.json").read_bytes(), object_hook=_as_today)
        if folder.name in ("1.0.0", "1.1.0"):
            _count_closed_dailies(self.recorded["answers"])
        self.rounds = self.recorded["rounds"]
        self.file = Path(shutil.copy(folder / "spiderbot.db", scratch / "released.db"))
        self.url = f"sqlite:///{self.file}"

    @asynccontextmanager
    async def opened(self, url, now=None):
        """The bot, by default at the moment when the release's database was kept."""
        now = now or self.recorded["now"]
        with patch("bot.storage.migrations.migrate.time", lambda: now):
            database = await open_database(url)
        try:
            self.club = Club(database)
            self.club.now = now
            self.club.interactions = iter(range(self.recorded["last interaction"] + 1, 10**9))
            yield
        finally:
            await database.close()

    def player(self, name):
        return Player(self.club, self.recorded["players"][name], name, HOME)

    async def resume(self, name):
        player = self.player(self.rounds[name]["player"])
        return player, await player.games.look(player.actor, self.rounds[name]["id"])

    async def check_whole(self, url):
        recorded = self.recorded
        async with self.opened(url):
            found = await answers(self.club.games, recorded["players"], recorded["contests"])
            for question, answer in recorded["answers"].items():
                assert as_far_as(answer, found[question]) == answer, question
            for name, kept in self.rounds.items():
                _, table = await self.resume(name)
                found = board(table, await self.club.saved(table))
                assert as_far_as(kept["board"], found) == kept["board"], name


@pytest.fixture(params=VERSIONS)
def release(request, tmp_path):
    return Release(FOLDER / request.param, tmp_path)


@pytest.fixture
async def running(release):
    async with release.opened(release.url):
        yield release


def spiderbot(url, *arguments):
    environment = os.environ | {"DATABASE_URL": url, "PYTHONPATH": str(FOLDER.parents[1])}
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_release_is_kept():
    assert {"1.0.0", "1.1.0", "2.0.0"} <= set(VERSIONS)


def test_released_migrations_never_change(release):
    for dialect, released in release.recorded["migrations"].items():
        assert digests(dialect)[: len(released)] == released, "Add a migration instead."


async def test_every_board_and_figure_is_as_recorded(release):
    await release.check_whole(release.url)


async def test_every_log_replays_to_its_recorded_position(running):
    for name, kept in running.rounds.items():
        exported = (await running.player(kept["player"]).export())["rounds"]
        (steps,) = (row["steps"] for row in exported if row["id"] == kept["id"])
        game = Round.deal(*kept["deal"]).play(steps)
        wanted = kept["board"]["position"], kept["board"]["moves"]
        assert (str(game.position), game.moves) == wanted, name


async def test_every_unfinished_round_can_be_undone_to_its_deal_and_won(running):
    for name, kept in running.rounds.items():
        if kept["board"]["over"]:
            continue
        player, table = await running.resume(name)
        if table.can_undo:
            table = await player.games.act(player.actor, RESTART)
        assert (await running.club.saved(table)).position == Round.deal(*kept["deal"]).position, (
            name
        )
        if kept["win"]:
            before = await player.stats(table.suits)
            table = await player.play(kept["win"])
            assert (table.outcome, table.ranks) == (Outcome.WON, kept["board"]["ranks"]), name
            assert (await player.stats(table.suits)).won == before.won + 1, name


async def test_auto_follows_a_stored_hint_and_a_stored_winning_line(running):
    for name, count in (("stored hint", 1), ("solver line", None)):
        player, _ = await running.resume(name)
        for step in running.rounds[name]["board"]["hint"].split()[:count]:
            table = await player.games.act(player.actor, PlayHint())
            assert str(table.last_step.play) == step
    assert table.outcome is Outcome.WON


async def test_contests_go_on_and_the_deletion_marker_holds(running):
    contests, jo, eve = running.recorded["contests"], running.player("Jo"), running.player("Eve")
    assert (
        await running.club.number(await jo.daily()) == running.rounds["open daily, won"]["deal"][0]
    )
    await jo.join(contests["open challenge"])
    await jo.play(running.rounds["open challenge, undone"]["win"])
    assert await jo.listed(contests["open challenge"]) == ["Jo", "Ann"]

    with refused("has closed"):
        await jo.join(contests["closed challenge"])
    for enter in (eve.daily, lambda: eve.join(contests["open challenge"])):
        with refused("your one round"):
            await enter()


@pytest.mark.parametrize("release", VERSIONS[1:], indirect=True)
async def test_a_servers_lines_shared_table_and_daily_post_go_on(running):
    lu, table = await running.resume("secret, marked and undone")
    points = (await lu.games.look(lu.actor, table.id, points=True)).news.points
    assert table.number is None
    assert {"furthest": 4, "mark": -6}.items() <= {p.landmark: p.steps for p in points}.items()

    actor = lu.at(THIRD, channels=(30,)).actor
    shared = await lu.games.together.sit_down(actor)
    assert (shared.view.draws, shared.company.proposer) == (3, "Max")
    assert (await lu.games.act(actor, Agree(), shared.seen)).view.draws == 5
    assert (await lu.games.schedules.get(THIRD)).zone == "Pacific/Auckland"


async def test_the_moderators_choices_hold(running):
    dan = running.player("Dan")
    assert (await dan.ranking()).own is None
    assert await dan.games.moderation.set_removed(HOME, dan.id, removed=False)
    assert (await dan.ranking()).own.value == 1
    assert (await dan.at(AWAY, channels=(12,)).deal()).private
    assert not (await dan.at(AWAY, channels=(11,)).deal()).private


async def test_the_pool_still_deals(running):
    newcomer = running.player("Eve").at(DM)
    running.club.wait(DAY)
    winnable = await newcomer.games.dealing.deal(newcomer.actor, Order(4, winnable=True))
    daily = await newcomer.daily(suits=4)
    assert {winnable.number, await running.club.number(daily)} <= set(running.recorded["pool"])


async def test_the_bot_remembers_its_last_tap_its_boards_and_its_notes(running):
    fay, before = await running.resume("in play")
    running.club.interactions = iter([running.recorded["last interaction"]])
    assert await fay.play("u") == before
    assert await fay.games.profiles.swap_board(fay.id, 10, None) == 20
    assert await fay.games.recall("commands:1") == "as synced"


async def test_copy_db_moves_it_to_postgresql_whole(release, postgres_url):
    spiderbot(release.url, "copy-db", postgres_url)
    await release.check_whole(postgres_url)


async def test_backup_and_restore_keep_it(release, database_url, tmp_path):
    backup = tmp_path / "backup.db"
    spiderbot(database_url, "restore", release.file)
    spiderbot(database_url, "backup", backup)
    async with release.opened(database_url):
        await release.player("Bob").win(chosen=True)

    spiderbot(database_url, "restore", backup)
    for question, answer in release.recorded["answers"].items():
        if question.endswith("exported passes"):  # no link outlives a restore
            answer.clear()
        if question.endswith("exported contests"):  # and no close is announced twice
            for contest in answer:
                contest.pop("announced", None)
    await release.check_whole(database_url)
