"""Standing in for the systemd service, so that a host's command reaches the service's data."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bot.host.settings import (
    DATA_DIR,
    ENVIRONMENT_FILE,
    NAMES,
    SERVICE_DIR,
    SettingsError,
    read_env_file,
)

UNIT = Path("/etc/systemd/system/spiderbot.service")


class SystemdService(NamedTuple):
    """How systemd runs the bot, as far as that decides which data the bot opens."""

    command: str
    user: str
    folder: Path
    variables: dict[str, str]
    files: list[Path]  # of more variables
    writable: list[Path] | None  # None if the service is not confined

    def may_write(self, path: Path) -> bool:
        folders = self.writable
        return folders is None or any(path.is_relative_to(each.resolve()) for each in folders)


# What deploy/spiderbot.service says, for when systemd is not running to be asked.
AS_SHIPPED = SystemdService(
    command="/opt/spiderbot/.venv/bin/python -m bot",
    user="spiderbot",
    folder=Path("/var/lib/spiderbot"),
    variables={DATA_DIR: "/var/lib/spiderbot", "NUMBA_CACHE_DIR": "/var/cache/spiderbot"},
    files=[Path("/etc/spiderbot.env")],
    writable=[Path("/var/lib/spiderbot")],
)


def adopt() -> SystemdService | None:
    """Take on the service's settings, if it runs this very installation.

    A host who names a database or a data folder in the environment means that one.
    """
    if not UNIT.exists() or os.environ.get(DATA_DIR) or os.environ.get("DATABASE_URL"):
        return None
    service = _ask_systemd() or AS_SHIPPED
    if not _runs_this_installation(service.command):
        _say(f"The systemd service runs another copy, with other data: {service.command}")
        return None
    if service is AS_SHIPPED and any(Path(f"{UNIT}.d").glob("*.conf")):
        raise SettingsError(
            f"systemd does not answer, so what {UNIT}.d changes is not known. "
            f"Set {DATA_DIR} or DATABASE_URL to say which data is meant."
        )

    variables = dict(service.variables)
    for path in service.files:
        variables |= _read_variables(path) | {ENVIRONMENT_FILE: str(path)}
    if data := variables.get(DATA_DIR):
        variables[DATA_DIR] = str(service.folder / data)
    for name, value in variables.items():
        os.environ[name] = os.environ.get(name) or value
    os.environ[SERVICE_DIR] = str(service.folder)
    os.environ["HOME"] = os.path.expanduser(f"~{service.user}")  # noqa: PTH111 (Path's raises)
    _say(f"Using the settings of the systemd service, {UNIT}.")
    return service


def become(service: SystemdService) -> None:
    """Give up root for the service's user, who may be unable to do what root can."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    import pwd

    try:
        user = pwd.getpwnam(service.user)
    except KeyError as error:
        raise SettingsError(
            f"The service's user is missing. Run: useradd --system {service.user}"
        ) from error
    if not service.folder.exists():  # only systemd or root can make it
        return
    python = os.path.realpath(sys.executable)
    os.chdir(service.folder)
    os.initgroups(user.pw_name, user.pw_gid)
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    if not os.access(python, os.X_OK):
        raise SettingsError(
            f"The service's user cannot run {python}. Run `/usr/bin/python3 run.py install`."
        )


def _ask_systemd() -> SystemdService | None:
    """The service as systemd sees it, with whatever the host has edited."""
    command = ["systemctl", "show", UNIT.name]
    try:
        answer = os.fsdecode(subprocess.check_output(command, stderr=subprocess.PIPE, timeout=30))  # noqa: S603
    except (OSError, subprocess.SubprocessError):
        return None
    shown = dict(re.findall(r"^(\w+)=(.+)$", answer, re.MULTILINE))
    if "ExecStart" not in shown:
        return None
    pairs = (word.partition("=") for word in shlex.split(shown.get("Environment", "")))
    files = re.findall(r"^EnvironmentFiles=(.+) \(ignore_errors=(\w+)\)$", answer, re.MULTILINE)
    writable = [
        Path(root, word.lstrip("-+"))
        for name, root in (("StateDirectory", "/var/lib"), ("ReadWritePaths", "/"))
        for word in shlex.split(shown.get(name, ""))
    ]
    return SystemdService(
        command=shown["ExecStart"].partition("argv[]=")[2].partition(" ;")[0],
        user=shown.get("User", "root"),
        folder=Path(shown.get("WorkingDirectory", "/").lstrip("!")),
        variables={name: value for name, _, value in pairs},
        files=[Path(file) for file, optional in files if optional == "no" or Path(file).exists()],
        writable=writable if shown.get("ProtectSystem") == "strict" else None,
    )


def _runs_this_installation(command: str) -> bool:
    ours = {Path(sys.prefix, "bin").resolve(), Path(__file__).resolve().parents[2]}
    return any(Path(word).parent.resolve() in ours for word in command.split() if word[0] == "/")


def _read_variables(path: Path) -> dict[str, str]:
    if path.exists() and not os.access(path, os.R_OK):
        raise SettingsError(f"The service's settings are in {path}: run this as root, with sudo.")
    variables = {}
    for given in read_env_file(path):
        # systemd knows no `export`, small letters or comment after a value. It would give
        # the service one database, and this command another.
        if re.fullmatch(rf"""{given.name}\s*=\s*(["']?){re.escape(given.text)}\1""", given.line):
            variables[given.name] = given.text
        elif given.name in (*NAMES, DATA_DIR):
            raise given.refused(
                f"is not read by systemd as it is meant. Write {given.name}=value, "
                "with nothing else on the line."
            )
    return variables


def _say(text: str) -> None:
    print(text, file=sys.stderr)
