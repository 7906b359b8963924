"""Root's commands on a machine where systemd runs the bot."""

import asyncio
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.main import main
from bot.host import service
from bot.host.settings import SettingsError, load_settings
from bot.storage.database import open_database
from bot.storage.locations import locate
from tests.standin.process import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """The manual's set-up, but under tmp_path, and a trial of root's own in the working folder.

    Its `systemctl` prints the file `shown`. While there is none it fails, as without systemd.
    """
    unit, settings = tmp_path / "spiderbot.service", tmp_path / "etc.env"
    data, shown = tmp_path / "lib/spiderbot", tmp_path / "shown"
    unit.touch()
    settings.write_text((ROOT / ".env.example").read_text())
    Path(".env").write_text("DATABASE_URL=sqlite:///trial.db")
    (tmp_path / "systemctl").write_text(f"#!/bin/sh\ncat {shown}")
    (tmp_path / "systemctl").chmod(0o755)
    moved = service.AS_SHIPPED._replace(
        command=f"{sys.prefix}/bin/python -m bot",
        folder=data,
        variables={"SPIDERBOT_DATA_DIR": str(data)},
        files=[settings],
        writable=[data],
    )
    monkeypatch.setattr(service, "UNIT", unit)
    monkeypatch.setattr(service, "AS_SHIPPED", moved)
    own = {"SPIDERBOT_CHECKOUT": str(tmp_path), "PATH": f"{tmp_path}:{os.defpath}"}
    monkeypatch.setattr(os, "environ", dict(os.environ, **own))
    del os.environ["SPIDERBOT_DATA_DIR"]
    return SimpleNamespace(unit=unit, settings=settings, data=data, shown=shown)


def started_by(python):
    return f"ExecStart={{ path={python} ; argv[]={python} -m bot ; ignore_errors=no ; pid=0 }}\n"


def opened():
    service.adopt()
    return locate(load_settings().database_url)


async def test_backup_saves_the_services_database(machine, capsys):
    database = await open_database(f"sqlite:///{machine.data}/spiderbot.db")
    await database.close()
    assert await asyncio.to_thread(main, ["backup"]) == 0
    assert len(list(machine.data.glob("backups/*.db"))) == 1
    assert "settings of the systemd service" in capsys.readouterr().err


def test_a_relative_path_starts_from_the_services_folder(machine):
    machine.settings.write_text('DATABASE_URL="sqlite:///live.db"')
    assert opened() == machine.data / "live.db"


def test_what_is_assumed_without_systemd_is_what_the_unit_says():
    unit = (ROOT / "deploy/spiderbot.service").read_text()
    lines = unit.replace("%S", "/var/lib").replace("%C", "/var/cache").splitlines()
    shipped = service.AS_SHIPPED
    assert {
        f"ExecStart={shipped.command}",
        f"User={shipped.user}",
        f"WorkingDirectory={shipped.folder}",
        f"EnvironmentFile={shipped.files[0]}",
        f"StateDirectory={shipped.writable[0].name}",
        "Environment=" + " ".join(map("=".join, shipped.variables.items())),
    } <= set(lines)


def test_what_the_host_edited_counts(machine, tmp_path):
    machine.settings.write_text("; Mine\nLOG_LEVEL=error")
    machine.shown.write_text(
        started_by(f"{sys.prefix}/bin/python")
        + f'Environment=A=b "SPIDERBOT_DATA_DIR={tmp_path}/big disk"\n'
        f"EnvironmentFiles={machine.settings} (ignore_errors=no)\n"
        f"EnvironmentFiles={tmp_path}/missing.env (ignore_errors=yes)\n"
        f"WorkingDirectory={machine.data}\nUser=games\nProtectSystem=strict\n"
        f'StateDirectory=spiderbot\nReadWritePaths="{tmp_path}/big disk"\n'
    )
    adopted, settings = service.adopt(), load_settings()
    assert locate(settings.database_url) == tmp_path / "big disk/spiderbot.db"
    assert (adopted.user, settings.log_level) == ("games", "ERROR")
    assert adopted.may_write(tmp_path / "big disk/x")
    assert not adopted.may_write(tmp_path / "x")


def test_an_edit_is_not_guessed_at_while_systemd_is_not_running(machine):
    Path(f"{machine.unit}.d").mkdir()
    Path(f"{machine.unit}.d/override.conf").touch()
    with pytest.raises(SettingsError, match="systemd does not answer"):
        opened()


def test_a_database_that_the_host_names_comes_first(machine, tmp_path):
    os.environ["DATABASE_URL"] = "sqlite:///other.db"
    assert opened() == tmp_path / "other.db"


def test_another_copy_keeps_to_its_own_data_and_says_so(machine, tmp_path, capsys):
    machine.shown.write_text(started_by("/opt/elsewhere/bin/python"))
    assert opened() == tmp_path / "trial.db"
    assert "service runs another copy" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line", ["export DATABASE_URL={}", "database_url={}", "DATABASE_URL={} # mine"]
)
def test_a_line_that_systemd_reads_otherwise_is_refused(machine, line):
    machine.settings.write_text(line.format("sqlite:///live.db"))
    with pytest.raises(SettingsError, match=r"not read by systemd .* Write DATABASE_URL=value"):
        opened()


def test_a_user_who_may_not_read_the_settings_is_sent_to_sudo(machine, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(SettingsError, match="sudo"):
        opened()


def test_doctor_knows_where_the_unit_lets_the_service_write(machine, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(service, "become", lambda _: None)
    machine.settings.write_text(f"SOLVER_WORKERS=0\nDATABASE_URL=sqlite:///{tmp_path}/far/s.db")
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert f"Put it in {machine.settings}" in report
    assert f"add ReadWritePaths={tmp_path}/far" in report
