"""The Dockerfile, as far as it can be tried without Docker."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from bot.host.disks import lasts
from tests.standin.process import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text()
WORKER = (ROOT / "Procfile").read_text().removeprefix("worker:").strip()


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize(
    ("given", "started"),
    [("", "spiderbot"), ("backup /data/x", "spiderbot backup /data/x"), (WORKER, WORKER)],
)
def test_the_image_takes_spiderbots_arguments_or_the_procfiles_command(tmp_path, given, started):
    for name in ("spiderbot", "python"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"')
        (tmp_path / name).chmod(0o755)
    entry = json.loads(re.search(r"^ENTRYPOINT (.*)", DOCKERFILE, re.MULTILINE)[1])
    path = {"PATH": f"{tmp_path}:{os.defpath}"}
    assert subprocess.check_output(entry + given.split(), env=path, text=True).strip() == started


def test_railway_finds_no_volume_and_each_copied_file_is_let_in():
    assert not re.search(r"^\s*VOLUME", DOCKERFILE, re.MULTILINE | re.IGNORECASE)
    let_in = (ROOT / ".dockerignore").read_text().split()
    assert {f"!{name}" for name in re.findall(r"requirements\S+", DOCKERFILE)} <= set(let_in)


@pytest.fixture
def mounts(monkeypatch):
    kinds = {"/": "overlay"}

    def disks(**_):
        return [SimpleNamespace(mountpoint=path, fstype=kind) for path, kind in kinds.items()]

    monkeypatch.setattr(psutil, "disk_partitions", disks)
    return kinds


@pytest.mark.parametrize(
    "mark", ["SPIDERBOT_CONTAINER", "RAILWAY_REPLICA_ID", "RENDER", "FLY_MACHINE_ID"]
)
def test_in_a_container_only_a_volume_lasts(mounts, monkeypatch, tmp_path, mark):
    folder = tmp_path / "data/backups"
    assert lasts(folder)
    monkeypatch.setenv(mark, "1")
    assert not lasts(folder)
    mounts[str(tmp_path)] = "ext4"
    assert lasts(folder)
    mounts[str(folder)] = "tmpfs"
    assert not lasts(folder)


def test_nothing_lasts_on_heroku_but_dokku_has_volumes(mounts, monkeypatch, tmp_path):
    mounts[str(tmp_path)] = "ext4"
    monkeypatch.setenv("DYNO", "worker.1")
    assert not lasts(tmp_path)
    monkeypatch.setenv("SPIDERBOT_CONTAINER", "1")
    assert lasts(tmp_path)
