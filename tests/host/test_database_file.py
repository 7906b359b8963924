"""A host never gets an empty database in place of the one that they meant."""

from pathlib import Path

import pytest

from bot.host.settings import load_settings
from bot.storage.locations import locate


def put(path, data=b"rounds"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(data)
    return Path(path).resolve()


def opened():
    return locate(load_settings().database_url)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Not the working folder."""
    monkeypatch.setenv("SPIDERBOT_CHECKOUT", str(tmp_path / "checkout"))
    return tmp_path / "checkout"


def test_a_relative_path_lies_beside_its_file_unless_the_working_folder_has_one(checkout):
    put(checkout / ".env", b"DATABASE_URL=sqlite:///spider.db")
    assert opened() == checkout / "spider.db"
    beside = put(checkout / "spider.db")
    put("spider.db", b"")
    assert opened() == beside

    here = put("spider.db")
    assert opened() == here
    (warning,) = load_settings().warnings
    assert f"Another, at {beside}" in warning


def test_a_slash_too_few_is_pointed_out(checkout, tmp_path):
    put(checkout / ".env", f"DATABASE_URL=sqlite://{tmp_path.as_posix()}/x.db".encode())
    (warning,) = load_settings().warnings
    assert "four slashes" in warning
