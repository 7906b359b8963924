"""The bot as a real process, with a home and a working folder of its own."""

import contextlib
import itertools
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from signal import SIGTERM

import psutil
from platformdirs import user_cache_path

from bot.host.settings import NAMES

ROOT = Path(__file__).parents[2]
# Shared, or every process with a solver would compile it afresh.
_SOLVER_CACHE = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path()
PROXY_NAMES = ("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy")
_numbers = itertools.count(1)


class BotProcess:
    """`spiderbot *arguments` against a stand-in; `async with` starts it and waits until ready.

    Settings are keywords, such as `DATABASE_URL=...`, and None unsets one. The token is the
    stand-in's and the solver is off, unless they say otherwise. Two processes with one `folder`
    share their data.
    """

    def __init__(self, discord, folder, *arguments, module="tests.standin.launch", **settings):
        self.discord = discord
        self.name = f"bot{next(_numbers)}"
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.cwd = self.folder / "work"
        self.command = [sys.executable, "-m", module, *arguments]
        self.settings = {"DISCORD_TOKEN": discord.token, "SOLVER_WORKERS": 0} | settings
        self._log = self.folder / f"{self.name}.log"
        self._process = None
        self._children = []
        self.cwd.mkdir(parents=True, exist_ok=True)

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, failure, *_):
        await self.close()
        if failure:
            print(self.logs)

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def logs(self):
        """Standard output and error, of every run so far."""
        return self._log.read_text("utf-8", "replace") if self._log.exists() else ""

    @property
    def errors(self):
        return re.findall(r"^.*(?: ERROR | CRITICAL |Traceback).*$", self.logs, re.MULTILINE)

    @property
    def megabytes(self):
        """Resident memory, without solver workers."""
        return psutil.Process(self.pid).memory_info().rss / 1e6

    @property
    def environment(self):
        ours = ("SPIDERBOT_", "XDG_", "DYNO", *PROXY_NAMES, *NAMES)
        inherited = {key: text for key, text in os.environ.items() if not key.startswith(ours)}
        own = {
            "HOME": self.folder,
            "SPIDERBOT_DATA_DIR": self.data_dir,
            "PYTHONPATH": ROOT,
            "NUMBA_CACHE_DIR": _SOLVER_CACHE,
            "STANDIN_URL": self.discord.url,
            "STANDIN_PROCESS": self.name,
        }
        merged = inherited | own | self.settings
        return {key: str(value) for key, value in merged.items() if value is not None}

    def spawn(self, **popen):
        """Start without waiting. Keywords go to `Popen`, for a terminal or a pipe."""
        assert not self.running, "It is already running"
        gateway = self.discord.gateway
        gateway.sessions = [s for s in gateway.sessions if s.process != self.name]
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, **streams | popen
            )
        return self

    async def start(self):
        return await self.spawn().ready()

    async def ready(self, shards=1, seconds=60):
        """Wait until so many of its shards are connected."""

        def connected():
            assert self.running, f"The bot exited with {self._process.returncode}:\n{self.logs}"
            return len(self.discord.gateway.connected(self.name)) >= shards

        await self.discord.until(connected, seconds)
        return self

    async def logged(self, text, seconds=30):
        await self.discord.until(lambda: text in self.logs, seconds)

    async def run(self):
        """Run to the end, as for `doctor` or a failed start, and return the exit code."""
        try:
            return await self.spawn().exited(60)
        finally:
            await self.close()

    def signal(self, number):
        if self.running:
            self._children += psutil.Process(self.pid).children(recursive=True)
            self._process.send_signal(number)

    async def exited(self, seconds=30):
        await self.discord.until(lambda: not self.running, seconds)
        return self._process.returncode

    async def stop(self, number=SIGTERM):
        """Ask it to stop, and return the exit code."""
        self.signal(number)
        return await self.exited()

    async def kill(self):
        """`kill -9`, of the bot alone."""
        await self.stop(getattr(signal, "SIGKILL", SIGTERM))

    async def close(self):
        """End the bot, and any worker that it left behind."""
        if self.running:
            await self.kill()
        for child in self._children:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
