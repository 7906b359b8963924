"""A disk for the bot's process that counts flushes, can be slow, and can lose its power."""

import shutil
import subprocess
import sys
from pathlib import Path

AVAILABLE = sys.platform == "linux" and shutil.which("cc") is not None
NEEDS = "needs Linux and a C compiler"


class Disk:
    """Holds one SQLite database. Give `settings` to `BotProcess`.

    Each flush takes `milliseconds` longer. With `can_lose_power` it also copies the file aside.
    """

    def __init__(self, folder, *, milliseconds=0, can_lose_power=False):
        folder = Path(folder).resolve() / "disk"
        self._live, self._kept, self._tally = folder / "live", folder / "kept", folder / "tally"
        self._live.mkdir(parents=True)
        self._kept.mkdir()
        self._tally.touch()
        database, library = self._live / "spiderbot.db", folder / "disk.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self.url = f"sqlite:///{database}"
        self.settings = {
            "DATABASE_URL": self.url,
            "LD_PRELOAD": library,
            "DISK_DATABASE": database,
            "DISK_TALLY": self._tally,
            "DISK_MILLISECONDS": milliseconds,
            "DISK_KEPT": self._kept if can_lose_power else None,
        }

    @property
    def flushes(self):
        """Of the database and its logs, so far."""
        return self._tally.stat().st_size

    def lose_power(self):
        """Once the process is dead: each file is as of its last flush, or gone if it had none."""
        for file in list(self._live.glob("spiderbot.db*")):
            if (flushed := self._kept / file.name).exists():
                shutil.copyfile(flushed, file)
            else:
                file.unlink()
