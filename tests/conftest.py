"""Fixtures for every test: a database of each kind, and a home that is not the developer's."""

import asyncio
import os
import secrets
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import pytest
from hypothesis import settings

from bot.host.settings import NAMES
from bot.storage.database import open_database
from bot.storage.locations import locate
from bot.words.languages import LANGUAGES
from tests.words.pseudo import CODE, pseudo_language

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# A server on which tests may create databases. Without it they use SQLite alone.
POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
CACHE_HOME = platformdirs.user_cache_dir()
PROXIES = ("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy")
NOTES_SCHEMA = """
-- A semicolon in a comment; or in a string, does not end a statement.
CREATE TABLE writers (id BIGINT PRIMARY KEY, name TEXT DEFAULT 'a;b', notes BIGINT DEFAULT 0);
CREATE TABLE notes (id BIGINT PRIMARY KEY, writer BIGINT REFERENCES writers, body TEXT);
INSERT INTO writers (id) VALUES (1);
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        by_parameter = hasattr(item, "callspec") and "postgres" in map(
            str, item.callspec.params.values()
        )
        if by_parameter or "postgres_url" in getattr(item, "fixturenames", ()):
            item.add_marker("postgres")
        # On a fresh machine these wait for the compiler, which should hold up only one process.
        if "planner" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("solver"))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep tests from the real token, `.env` and database."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.chdir(home)
    for name in (*NAMES, *PROXIES, "SPIDERBOT_CHECKOUT", "DYNO"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("SPIDERBOT_DATA_DIR", str(home / "data"))
    # The compiled solver lives in the cache, and takes long to build again.
    monkeypatch.setenv("XDG_CACHE_HOME", CACHE_HOME)
    return home


def on_server(sql):
    import psycopg

    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        connection.execute(sql)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'spiderbot.db'}"


@pytest.fixture
def postgres_url(monkeypatch):
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL is not set")
    # Asking for TLS takes time.
    monkeypatch.setenv("PGSSLMODE", os.environ.get("PGSSLMODE", "disable"))
    name = f"spiderbot_test_{secrets.token_hex(8)}"
    on_server(f"CREATE DATABASE {name}")
    yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
    on_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"])
def database_url(request):
    """An empty database of each kind."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty SQLite file to copy, which is quicker than running every migration again."""
    path = tmp_path_factory.mktemp("migrated") / "spiderbot.db"

    async def make():
        await (await open_database(f"sqlite:///{path}")).close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(make())
    return path


@pytest.fixture
async def database(database_url, migrated, request):
    path = locate(database_url)
    if isinstance(path, Path) and not path.exists() and "notes_schema" not in request.fixturenames:
        shutil.copy(migrated, path)
    database = await open_database(database_url)
    yield database
    await database.close()


@pytest.fixture
def notes_schema(tmp_path_factory, monkeypatch):
    """A folder of migrations in place of the game's. Add a file to play a later release."""
    folder = tmp_path_factory.mktemp("migrations")
    (folder / "0001_notes.sql").write_text(NOTES_SCHEMA)
    monkeypatch.setattr("bot.storage.migrations.migrate.FOLDER", folder)
    return folder


@pytest.fixture
def pseudo(monkeypatch):
    """A made-up language, offered beside the real ones."""
    monkeypatch.setitem(LANGUAGES, CODE, pseudo_language())
    return LANGUAGES[CODE]
