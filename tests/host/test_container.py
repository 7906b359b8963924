"""The Dockerfile, as far as it can be tried without Docker."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from bot.cli.serve import hosting_problems
from bot.host.disks import lasts
from bot.host.settings import data_dir, load_settings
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


def test_the_image_starts_only_with_a_volume_or_a_named_database(mounts, monkeypatch):
    assert "SPIDERBOT_CONTAINER=1" in DOCKERFILE
    monkeypatch.setenv("SPIDERBOT_CONTAINER", "1")
    (problem,) = hosting_problems(load_settings())
    assert f"Mount one at {data_dir()}" in problem
    with monkeypatch.context() as chosen:
        chosen.setenv("DATABASE_URL", f"sqlite:///{data_dir()}/spiderbot.db")
        assert hosting_problems(load_settings()) == []
    mounts[str(data_dir())] = "ext4"
    assert hosting_problems(load_settings()) == []


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        ({"DYNO": "worker.1"}, "change `worker:` to `web:`"),
        ({"WEB_PORT": "8080"}, "only to PORT (4321)"),
        ({"WEB_HOST": "127.0.0.1"}, "Unset WEB_PORT and WEB_HOST"),
    ],
)
def test_a_table_that_heroku_would_not_reach_is_refused(monkeypatch, more, advice):
    usual = {"DYNO": "web.1", "PORT": "4321", "WEB_URL": "https://spider.example.com"}
    for name, value in (usual | more | {"DATABASE_URL": "postgres://db/x"}).items():
        monkeypatch.setenv(name, value)
    (problem,) = hosting_problems(load_settings())
    assert advice in problem


def test_port_counts_only_where_a_platform_sets_it(monkeypatch):
    monkeypatch.setenv("WEB_URL", "https://spider.example.com")
    monkeypatch.setenv("PORT", "4321")
    assert (load_settings().web_host, load_settings().web_port) == ("127.0.0.1", 8080)
    monkeypatch.setenv("RAILWAY_REPLICA_ID", "1")
    assert (load_settings().web_host, load_settings().web_port) == ("0.0.0.0", 4321)


def test_nothing_lasts_on_heroku_but_dokku_has_volumes(mounts, monkeypatch, tmp_path):
    mounts[str(tmp_path)] = "ext4"
    monkeypatch.setenv("DYNO", "worker.1")
    assert not lasts(tmp_path)
    monkeypatch.setenv("SPIDERBOT_CONTAINER", "1")
    assert lasts(tmp_path)
