"""How many workers this host can afford."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil

_MB = 1 << 20
_BOT_MEMORY, _WORKER_MEMORY = 130 * _MB, 270 * _MB
_MOST_WORKERS = 4
CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")


def has_numba() -> bool:
    """It is optional, since some platforms have no wheel for it. This does not import it."""
    return find_spec("numba") is not None


def default_workers() -> int:
    """As many as fit in memory, leaving the bot a core if there are several. 0 on a small host."""
    affordable = (_memory() - _BOT_MEMORY) // _WORKER_MEMORY
    return max(0, min(affordable, max(1, _cores() - 1), _MOST_WORKERS))


def _memory() -> int:
    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    free = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    return min([free, *(limit[0] for limit in limits)])


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    shares = [quota / period for quota, period in _limits("", "cpu.max")]
    quotas, periods = _limits("cpu", "cpu.cfs_quota_us"), _limits("cpu", "cpu.cfs_period_us")
    shares += [
        quota / period for (quota,), (period,) in zip(quotas, periods, strict=False) if quota > 0
    ]
    return min([cores or 1, *map(math.ceil, shares)])


def _limits(controller: str, name: str) -> Iterator[list[int]]:
    """The numbers in a cgroup file, for this process's group and those above it."""
    groups = [Path()]
    with suppress(OSError):
        for entry in MEMBERSHIP.read_text(encoding="utf-8").splitlines():
            _, controllers, path = entry.split(":", 2)
            if controller in controllers.split(","):
                group = Path(path.lstrip("/"))
                groups = [group, *group.parents]
    for group in groups:
        # A group with no limit has no file, or has the word "max" in it.
        with suppress(OSError, ValueError):
            yield [int(word) for word in (CGROUPS / controller / group / name).read_bytes().split()]
