import pytest

from bot.games.round.deal_pool import random_number
from tests.games.records.club import Club


@pytest.fixture
def club(database, monkeypatch):
    club = Club(database)
    for module in ("round.dealing", "contests.entering"):
        monkeypatch.setattr(f"bot.games.{module}.random_number", club.pick)
    return club


@pytest.fixture
def real_secrets(club, monkeypatch):
    """Contests pick their own numbers, as they do outside tests."""
    monkeypatch.setattr("bot.games.contests.entering.random_number", random_number)


@pytest.fixture
def ann(club):
    return club.player("Ann")


@pytest.fixture
def bob(club):
    return club.player("Bob")
