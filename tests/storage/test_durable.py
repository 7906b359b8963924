"""What is committed is flushed, whichever way it is written and whatever the server's default."""

import os
import sys
from urllib.parse import urlsplit

import pytest

from bot.storage.backups.backup import back_up
from bot.storage.locations import locate, open_bulk
from tests.conftest import on_server
from tests.storage.notes import fill, opened

pytestmark = pytest.mark.usefixtures("notes_schema")
needs_folders = pytest.mark.skipif(sys.platform == "win32", reason="Windows flushes no folder")


@pytest.fixture
def flushed(monkeypatch):
    """By the inode of each folder that was flushed: the inodes that its names then stood for."""
    folders, fsync = {}, os.fsync

    def noting(descriptor):
        fsync(descriptor)
        if os.path.isdir(descriptor):  # noqa: PTH112
            names = {entry.name: entry.inode() for entry in os.scandir(descriptor)}
            folders[os.fstat(descriptor).st_ino] = names

    monkeypatch.setattr(os, "fsync", noting)
    return lambda path: (
        folders.get(path.parent.stat().st_ino, {}).get(path.name) == path.stat().st_ino
    )


@needs_folders
async def test_a_new_database_s_folders_outlast_a_power_cut(tmp_path, flushed):
    path = tmp_path / "new" / "data" / "a.db"
    await fill(f"sqlite:///{path}", 1)
    assert all(map(flushed, (path, path.parent, path.parent.parent)))


@needs_folders
async def test_a_backup_s_name_outlasts_a_power_cut(sqlite_url, flushed):
    await fill(sqlite_url, 1)
    file = await back_up(sqlite_url)
    assert flushed(file)
    assert flushed(file.parent)


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_postgres_flushes_a_commit_whatever_its_default(postgres_url, default, used):
    async def setting(connection):
        return (await connection.fetch_one("SHOW synchronous_commit"))["synchronous_commit"]

    name = urlsplit(postgres_url).path[1:]
    on_server(f"ALTER DATABASE {name} SET synchronous_commit = {default}")
    async with opened(postgres_url) as database:
        assert await database.write(setting, key=None) == used
    async with open_bulk(locate(postgres_url), write=True) as bulk, bulk.writing():
        assert await setting(bulk) == used
