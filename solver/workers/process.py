"""The client's handle on one worker process."""

import asyncio
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from solver.workers.messages import JobOrder, PipeMessage, receive, send

COMMAND: Sequence[str] = (sys.executable, "-P", "-m", "solver.workers.worker")

# Only what Python and the compiler need is passed on, so no secret of the bot's can be.
_KEPT = {
    *("PATH", "HOME", "LANG", "TMPDIR", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("SYSTEMROOT", "TEMP", "TMP", "USERNAME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
}
_KEPT_PREFIXES = ("PYTHON", "NUMBA_", "LC_")
_THRIFT = {
    "OPENBLAS_NUM_THREADS": "1",  # never used, it would otherwise start a thread for each core
    "NUMPY_MADVISE_HUGEPAGE": "0",  # huge pages would make the searches' unused room take memory
}


def worker_environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or name.startswith(_KEPT_PREFIXES)
    }
    # The worker must find the same `solver` as this process, installed or not.
    paths = (str(Path(__file__).parents[2]), kept.get("PYTHONPATH"))
    return kept | _THRIFT | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


class WorkerProcess:
    """
    Calls `heard` in the event loop with each message, and with None when the process has ended.

    Threads do the piping: they work with every kind of event loop, and never hold one up.
    """

    def __init__(self, heard: Callable[[PipeMessage | None], None]) -> None:
        self._heard = heard
        self._loop = asyncio.get_running_loop()
        self._orders: queue.SimpleQueue[JobOrder | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(  # noqa: S603
            [*COMMAND, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=worker_environment(),
            # Out of the terminal's reach, so that Ctrl+C cannot interrupt its first imports.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        for target in (self._read, self._write):
            threading.Thread(target=target, name="solver pipe", daemon=True).start()

    def send(self, order: JobOrder) -> None:
        self._orders.put(order)

    def kill(self) -> None:
        self._process.kill()

    def wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def _write(self) -> None:
        if pipe := self._process.stdin:
            with suppress(OSError), pipe:
                while order := self._orders.get():
                    send(pipe, order)

    def _read(self) -> None:
        if pipe := self._process.stdout:
            with pipe:
                while (message := receive(pipe)) is not None:
                    self._tell(message)
        self._orders.put(None)
        self._process.kill()
        self._process.wait()
        self._tell(None)

    def _tell(self, message: PipeMessage | None) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._heard, message)
