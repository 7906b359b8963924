import asyncio
import sys

import pytest

from bot.host import loops


def test_windows_gets_a_loop_that_psycopg_can_use(monkeypatch):
    pytest.importorskip("psycopg", exc_type=ImportError)

    async def running():
        return asyncio.get_running_loop()

    monkeypatch.setattr(sys, "platform", "win32")
    assert isinstance(loops.run(running()), asyncio.SelectorEventLoop)
