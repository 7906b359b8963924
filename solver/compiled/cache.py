"""The folder for compiled code. It is outside the install, which may be read-only."""

import getpass
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
_FOLDERS_WITH_KERNELS = ("compiled", "full_search", "hints")


def cache_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None if there is none."""
    for root in _roots():
        with suppress(OSError):
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Cached code is run, so a folder that another user planted is no place for it.
            if sys.platform != "win32" and root.stat().st_uid != os.getuid():
                continue
            folder = root / _version()
            folder.mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def clear_cache() -> None:
    if folder := cache_folder():
        shutil.rmtree(folder, ignore_errors=True)


def _roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "spiderbot"
    with suppress(RuntimeError):  # The user has no home.
        yield platformdirs.user_cache_path("spiderbot", appauthor=False)
    # A container may have neither a name for its user nor a temporary folder.
    with suppress(OSError, KeyError):
        user = getpass.getuser() if sys.platform == "win32" else os.getuid()
        yield Path(tempfile.gettempdir()) / f"spiderbot-{user}"


def _version() -> str:
    # Numba notices a change only in a function's own file, not in the kernels that it calls.
    sources = [
        path for name in _FOLDERS_WITH_KERNELS for path in sorted((PACKAGE / name).rglob("*.py"))
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
