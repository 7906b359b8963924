"""Hosts on which a file does not outlast a restart or a deploy."""

import os
from pathlib import Path

import psutil

# Our own image sets the first. Railway, Render, Fly, Koyeb and Cloud Run set the others.
CONTAINER_MARKS = (
    "SPIDERBOT_CONTAINER",
    "RAILWAY_REPLICA_ID",
    "RAILWAY_DEPLOYMENT_ID",
    "RAILWAY_ENVIRONMENT",
    "RENDER",
    "FLY_MACHINE_ID",
    "FLY_APP_NAME",
    "KOYEB_APP_ID",
    "K_SERVICE",
)


def on_heroku() -> bool:
    """Dokku sets DYNO too, but it builds our image, and it has volumes."""
    return "DYNO" in os.environ and "SPIDERBOT_CONTAINER" not in os.environ


def in_container() -> bool:
    """Whether each deploy or restart brings a new machine."""
    return any(name in os.environ for name in ("DYNO", *CONTAINER_MARKS))


def lasts(folder: Path) -> bool:
    """Whether a file put in this folder, which need not exist yet, will be there after a deploy."""
    if not in_container():
        return True
    if on_heroku():
        return False
    kinds = {Path(disk.mountpoint): disk.fstype for disk in psutil.disk_partitions(all=True)}
    folder = Path(os.path.realpath(folder))
    volume = next((path for path in (folder, *folder.parents[:-1]) if path in kinds), None)
    return volume is not None and kinds[volume] not in ("tmpfs", "ramfs")


def why_lost(file: Path) -> str | None:
    """What to tell a host whose SQLite file will not last."""
    if lasts(file.parent):
        return None
    if on_heroku():
        return (
            "Heroku wipes its disk at each restart, and with it every round kept in SQLite. "
            "Set DATABASE_URL to a PostgreSQL database."
        )
    return (
        f"{file} is on no volume, so every round would be lost with this container. "
        f"Mount one at {file.parent}, set SPIDERBOT_DATA_DIR to a folder on one, "
        "or set DATABASE_URL to a PostgreSQL database."
    )
