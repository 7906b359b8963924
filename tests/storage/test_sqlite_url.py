"""Options after an SQLite file's name never become a part of it."""

import sys
from pathlib import Path

import pytest

from bot.host.settings import load_settings
from bot.storage.database import open_database
from bot.storage.errors import StorageError
from tests.storage.notes import fill, saved_in

pytestmark = pytest.mark.usefixtures("notes_schema")


@pytest.mark.parametrize(
    "suffix",
    ["?timeout=5", "?mode=ro&uri=true", "?nolock", "?", "?vfs=a/b", ";Version=3", "?key=secret"],
)
async def test_an_option_is_refused_by_name(suffix):
    with pytest.raises(StorageError, match="takes no options") as refusal:
        await open_database(f"sqlite:///a.db{suffix}")
    assert f"remove {suffix.partition('=')[0]} " in str(refusal.value)
    assert "secret" not in str(refusal.value)
    assert not list(Path().iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="no file there has such a name")
async def test_the_host_is_led_to_the_file_that_an_earlier_release_made(monkeypatch):
    await fill("sqlite:///a.db", 7)
    meant = Path("a.db").resolve()
    misnamed = meant.rename(f"{meant}?timeout=5")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///a.db?timeout=5")

    with pytest.raises(StorageError) as refusal:
        await open_database(load_settings().database_url)
    assert f"Your data is in {misnamed}," in str(refusal.value)
    assert f"rename that file to {meant}." in str(refusal.value)

    meant.write_text("another database, which must not be written over")
    with pytest.raises(StorageError, match="to a new name"):
        await open_database(load_settings().database_url)
    misnamed.rename("b.db")
    assert await saved_in("sqlite:///b.db") == [7]
