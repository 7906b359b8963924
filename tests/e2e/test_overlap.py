"""This release starts while an earlier one still runs, as on Dokku and Railway."""

import shutil
import subprocess
from urllib.parse import quote

import pytest

from bot.storage.locations import locate, open_bulk
from tests.e2e.crowd import wins
from tests.standin import BotProcess
from tests.standin.process import ROOT
from tests.storage.bouncer import PASSWORD, bouncing

pytestmark = pytest.mark.thorough

COMMITS = {"1.0.0": "d94e77e", "1.1.0": "a435403"}
WIN = wins()[0]


@pytest.fixture(scope="module", params=COMMITS)
def earlier(request, tmp_path_factory):
    """The source of an earlier release."""
    commit = COMMITS[request.param]
    folder = tmp_path_factory.mktemp(commit)
    git = ["git", "-C", ROOT]
    if not shutil.which("git") or subprocess.call([*git, "cat-file", "-e", commit]):
        pytest.skip(f"git does not have the commit {commit}")
    subprocess.run([*git, "archive", "-o", folder / "source.zip", commit], check=True)
    shutil.unpack_archive(folder / "source.zip", folder)
    return folder


@pytest.fixture(params=["sqlite", "postgres", pytest.param("pooled", marks=pytest.mark.postgres)])
def url(request):
    if request.param == "pooled":
        with bouncing(request.getfixturevalue("postgres_url")) as bouncer:
            yield bouncer.url("sslmode=require", password=quote(PASSWORD))
    else:
        yield request.getfixturevalue(f"{request.param}_url")


async def rows(url, table):
    async with open_bulk(locate(url)) as database:
        return [dict(row) for row in await database.fetch(f"SELECT * FROM {table}")]


async def moves(url):
    """How far into the recorded win the only round is."""
    [saved] = await rows(url, "rounds")
    return [str(position) for position in WIN.positions].index(saved["position"])


async def test_the_earlier_process_saves_nothing_and_can_be_gone_back_to(
    discord, tmp_path, earlier, url, ann, request
):
    def release(source, *arguments):
        way = url
        if source.name.startswith(COMMITS["1.0.0"]) and url.startswith("postgres"):
            way = request.getfixturevalue("postgres_url")  # it never worked through a pooler
        return BotProcess(discord, tmp_path, *arguments, DATABASE_URL=way, PYTHONPATH=source)

    async with release(earlier) as old:
        await ann.slash("deal", suits=WIN.suits, number=WIN.deal)
        await ann.slash("move", moves=WIN.line(0, 1))
        await ann.slash("move", moves=WIN.line(1, 2))
        assert await moves(url) == 2
        moderator = ann.allowed(manage_guild=True).through(old)
        question = (await moderator.slash("moderate reset")).message

        async with release(ROOT) as new:
            await ann.through(new).slash("undo")
            before = await rows(url, "steps"), await rows(url, "guilds")

            refused = await ann.through(old).slash("move", moves=WIN.line(1, 2))
            await discord.player("Ben").through(old).slash("deal")
            # Unlike a move, this reads no column that has since been dropped.
            await moderator.press(question, question.buttons[-1]["custom_id"])

            assert not refused.message.attachments
            await old.logged("spiderbot_version" if url.startswith("sqlite") else "newer release")
            assert (await rows(url, "steps"), await rows(url, "guilds")) == before
            assert len(await rows(url, "players")) == 1
            for command, depth in (("redo", 2), ("undo", 1), ("undo", 0)):
                await ann.through(new).slash(command)
                assert await moves(url) == depth
        assert new.errors == []

    [backup] = tmp_path.rglob("*-before-upgrade.db")
    restoring = release(earlier, "restore", str(backup))
    assert await restoring.run() == 0, restoring.logs
    async with release(earlier) as old:
        await ann.through(old).slash("move", moves=WIN.line(2, 3))
        assert await moves(url) == 3
