"""Which event loop this machine runs."""

import asyncio
import sys
from collections.abc import Coroutine
from importlib.util import find_spec
from typing import Any, TypeVar

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`, on a loop that suits either database."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop's, which takes a twentieth off a tap, on the machines that it has a wheel for."""
    # psycopg cannot use Windows' usual loop, which is otherwise the better one there.
    if sys.platform == "win32" and find_spec("psycopg"):
        loop = asyncio.SelectorEventLoop()
        _keep_waking(loop)
        return loop
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _keep_waking(loop: asyncio.AbstractEventLoop) -> None:
    """On Windows, Ctrl+C does not interrupt a selector's wait."""
    loop.call_later(0.25, _keep_waking, loop)
