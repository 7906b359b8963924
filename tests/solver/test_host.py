"""Fitting in on the host: how many workers, and where their code is kept."""

import os
import re
import shutil
from types import SimpleNamespace

import psutil
import pytest

from solver.compiled import cache
from solver.compiled.cache import cache_folder
from solver.workers import capacity

MB = 1 << 20


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({}, 4),
        ({"bot/memory.max": "max", "bot/cpu.max": "max 100000"}, 4),
        ({"bot/memory.max": 256 * MB}, 0),
        ({"bot/memory.max": 512 * MB}, 1),
        ({"memory.max": 512 * MB, "bot/memory.max": "max"}, 1),
        ({"memory/memory.limit_in_bytes": 256 * MB}, 0),
        ({"bot/cpu.max": "50000 100000"}, 1),
        ({"bot/cpu.max": "300000 100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 4),
    ],
)
def test_the_number_of_workers_follows_a_containers_limits(tmp_path, monkeypatch, files, workers):
    for name, text in (files | {"membership": "0::/bot"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(capacity, "CGROUPS", tmp_path)
    monkeypatch.setattr(capacity, "MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8192 * MB))
    assert capacity.default_workers() == workers


def test_a_cache_folder_that_cannot_be_made_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert cache_folder().is_relative_to(tmp_path)
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert cache_folder().is_dir()
    assert not cache_folder().is_relative_to(tmp_path)


def test_a_user_with_no_home_has_a_cache_folder(monkeypatch):
    pwd = pytest.importorskip("pwd")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    for name in ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    assert cache_folder().is_dir()


def test_a_change_to_any_file_of_kernels_gives_a_new_cache_folder(tmp_path, monkeypatch):
    data = shutil.ignore_patterns("*.npy", "__pycache__")
    package = shutil.copytree(cache.PACKAGE, tmp_path / "solver", ignore=data)
    monkeypatch.setattr(cache, "PACKAGE", package)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    compiles = re.compile(rb"(from|import) (numba|solver\.compiled\.compiling)")
    kernel_files = [path for path in package.rglob("*.py") if compiles.search(path.read_bytes())]
    assert kernel_files
    for path in kernel_files:
        before = cache_folder()
        path.write_bytes(path.read_bytes() + b"# changed")
        assert cache_folder() != before, path
