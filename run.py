"""Run Spiderbot from this folder, with nothing but Python installed.

    python3 run.py [arguments]        spiderbot; with no arguments, the bot
    python3 run.py test [arguments]   pytest
    python3 run.py install [extras]   only prepare .venv; the extras are postgres, test and lint

It makes `.venv`, and installs the pinned versions there whenever they have changed. If another
Python made `.venv`, `install` makes it again with this one.
"""

# Old Pythons must be able to read this file as far as the version check: keep its syntax plain.
import ast
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# This exists while pip works. Found later, it means that packages may be half there.
UNFINISHED = VENV / "unfinished"
EXTRAS = ("postgres", "test", "lint")
# Pins that have no wheel for some machines, by the extra that brings them. All works without.
WHERE_BUILT = {"": "solver", "test": "browser"}
OLDEST = (3, 11)
# What pip and uv say when the fault is the network's, and when a package has no wheel.
NETWORK_FAULTS = ("connection broken", "timed out", "error sending request", "Failed to fetch")
NO_WHEEL = ("No matching distribution", "No solution found")
# The host's pip settings that say where packages come from. The rest, such as user, target and
# require-hashes, were meant for other installs and would spoil this one.
PIP_SETTINGS = (
    "index-url",
    "extra-index-url",
    "no-index",
    "find-links",
    "constraint",
    "prefer-binary",
    "only-binary",
    "trusted-host",
    "cert",
    "client-cert",
    "keyring-provider",
    "use-feature",
    "use-deprecated",
    "proxy",
    "timeout",
    "default-timeout",
    "retries",
    "cache-dir",
    "no-cache-dir",
)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit(
            f"Spiderbot needs Python 3.11 or later, and this is {found}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    command, rest = arguments[:1], arguments[1:]
    if command == ["install"]:
        if not set(rest) <= set(EXTRAS):
            say(f"The extras are {', '.join(EXTRAS)}.")
            return 2
        install(rest, on_request=True)
        return 0
    if command == ["test"]:
        install(["test", "postgres"] if os.environ.get("TEST_POSTGRES_URL") else ["test"])
        if not Path.cwd().is_relative_to(ROOT):
            os.chdir(ROOT)
        return hand_over(["-m", "pytest", "-n", "auto", *rest])

    os.environ["SPIDERBOT_CHECKOUT"] = str(ROOT)  # its .env counts from any working folder
    packages = install([])
    if not is_current(packages, "postgres") and needs_postgres(arguments):
        install(["postgres"])
    return hand_over(["-P", "-m", "bot", *arguments])


def install(extras: "list[str]", on_request: bool = False) -> Path:
    """Bring `.venv` up to date, and return the folder of its packages."""
    with Path(__file__).open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # a second start waits for the first one's install
        packages = find_packages()
        if packages is None or (UNFINISHED.exists() and is_ours()):
            packages = make_environment()
        # Only on request: cron's python3 may be another, and a bot may be running from `.venv`.
        elif on_request and not made_by_this_python():
            if is_ours():
                packages = make_environment()
            else:
                say(f"uv made {VENV} with another Python. To use this one, delete that folder.")
        stale = [extra for extra in ["", *extras] if not is_current(packages, extra)]
        if stale:
            install_pins(packages, stale)
        if on_request and "" not in stale and not (packages / "numba").exists():
            install_where_built("solver")  # an index that was down looks like one with no wheel
        # The code runs from this folder. A relative path survives a move, and is plain ASCII:
        # Python 3.11 reads this file in the locale's encoding.
        link, way_up = packages / "spiderbot.pth", os.fsencode(os.path.relpath(ROOT, packages))
        if not link.exists() or link.read_bytes() != way_up:
            link.write_bytes(way_up)
    return packages


def is_ours() -> bool:
    """False for a `.venv` that uv or conda made, or that is no environment: it is never erased."""
    config = VENV / "pyvenv.cfg"
    if config.exists():
        return b"\nuv = " not in config.read_bytes()
    return not any(path.is_file() for path in VENV.rglob("*")) or UNFINISHED.exists()


def made_by_this_python() -> bool:
    identity = (
        "import os, sys; print(ascii((os.path.realpath(sys.base_prefix), sys.version_info[:2])))"
    )
    return ask(identity) == ascii((os.path.realpath(sys.base_prefix), sys.version_info[:2]))


def find_packages() -> "Path | None":
    """None if `.venv` is missing or broken, as it is after an upgrade of the system's Python."""
    found = ask(
        "import sys, sysconfig\n"
        f"assert sys.prefix != sys.base_prefix and sys.version_info >= {OLDEST}\n"
        "print(sysconfig.get_path('purelib'))"
    )
    return Path(found) if found and Path(found).is_dir() else None


def make_environment() -> Path:
    if not is_ours():
        sys.exit(f"{VENV} was made by another tool and cannot be used. Move it away, or delete it.")
    say(f"Making {VENV}")
    command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    made = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
    packages = find_packages()
    if made.returncode == 0 and packages is not None:
        return packages
    reason = (made.stdout + made.stderr).strip()
    if "ensurepip" in reason or "No module named venv" in reason:
        package = f"python3.{sys.version_info[1]}-venv"
        reason = f"This Python lacks venv. On Debian or Ubuntu, run: sudo apt install {package}"
    sys.exit(f"{VENV} cannot be made. {reason}")


def install_pins(packages: Path, extras: "list[str]") -> None:
    command = installer()
    say("Installing the pinned packages. This takes a minute, and only when they change.")
    failure = attempt(command + [word for extra in extras for word in ("-r", str(pins(extra)))])
    if failure:
        give_up(failure)
    for extra in extras:
        if extra in WHERE_BUILT:
            install_where_built(WHERE_BUILT[extra])
        stamp(packages, extra).write_text(fingerprint(extra))


def install_where_built(name: str) -> None:
    failure = attempt([*installer(), "--only-binary", ":all:", "-r", str(pins(name))])
    if failure and (says(failure, NETWORK_FAULTS) or not says(failure, NO_WHEEL)):
        give_up(failure)


def installer() -> "list[str]":
    """pip; or, in an environment that was made without it, uv; or else pip once it is added."""
    if ask("import pip") is None:
        uv = shutil.which("uv")
        if uv:
            return [uv, "pip", "install", "--python", str(PYTHON)]
        if ask("import ensurepip; ensurepip.bootstrap()") is None:
            sys.exit(f"{VENV} has no pip, and is left as it is. Move it away, or put uv on PATH.")
    return [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]


def installer_environment() -> "dict[str, str]":
    """This one, with only PIP_SETTINGS left of what pip would find here and in its files."""
    others = ("PIP_", "UV_REQUIRE_HASHES")
    plain = {name: text for name, text in os.environ.items() if not name.startswith(others)}
    wanted = {"PIP_" + name.upper().replace("-", "_"): name for name in PIP_SETTINGS}
    own = {name: text for name, text in os.environ.items() if name in wanted and text}
    # In a file, `user` would limit the listing to the user's file, and `quiet` would empty it.
    asking = {**plain, "PIP_USER": "0", "PIP_QUIET": "0"}
    asking["PIP_CONFIG_FILE"] = os.environ.get("PIP_CONFIG_FILE", "")
    command = [str(PYTHON), "-X", "utf8", "-m", "pip", "config", "list"]
    listing = subprocess.run(command, env=asking, capture_output=True, check=False)  # noqa: S603
    if listing.returncode:  # there is no pip, or it will say itself what is wrong with a file
        return {**asking, **own}
    lines = listing.stdout.decode(errors="replace").splitlines()
    listed = dict(line.split("=", 1) for line in lines if "=" in line)
    for variable, name in wanted.items():
        text = listed.get(f"install.{name}") or listed.get(f"global.{name}")
        if text:
            own.setdefault(variable, ast.literal_eval(text))
    return {**plain, **own, "PIP_CONFIG_FILE": os.devnull}


def attempt(command: "list[str]") -> str:
    """What the installer said if it failed, and otherwise nothing."""
    environment = installer_environment()
    UNFINISHED.touch()
    # Standard output stays clean for `show --json`, and standard input unread for `play`.
    done = subprocess.run(  # noqa: S603
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode >= 0:  # pip undoes its own failures, unless it is killed
        UNFINISHED.unlink()
    if done.returncode == 0:
        return ""
    return done.stderr.decode(errors="replace").strip() or "The installer was stopped."


def says(failure: str, phrases: "tuple[str, ...]") -> bool:
    return any(phrase in failure for phrase in phrases)


def give_up(failure: str) -> None:
    say(failure)
    if "certificate" in failure.lower():
        advice = "The package index's certificate is not trusted: name its authority in PIP_CERT"
    elif says(failure, NETWORK_FAULTS):
        advice = "Check the network"
    elif "No space left" in failure:
        advice = "Free some disk space"
    elif "build" in failure.lower():
        advice = "A package has no wheel for this machine: install a C compiler and what it names"
    else:
        advice = "Put that right"
    sys.exit(f"The install failed, for the reason above. {advice}, and run this again.")


def pins(extra: str) -> Path:
    return ROOT / (f"requirements-{extra}.txt" if extra else "requirements.txt")


def stamp(packages: Path, extra: str) -> Path:
    return packages / f"spiderbot-{pins(extra).stem}.sha256"


def fingerprint(extra: str) -> str:
    names = [extra, WHERE_BUILT[extra]] if extra in WHERE_BUILT else [extra]
    return hashlib.sha256(b"".join(pins(name).read_bytes() for name in names)).hexdigest()


def is_current(packages: Path, extra: str) -> bool:
    installed = stamp(packages, extra)
    return installed.exists() and installed.read_text() == fingerprint(extra)


def needs_postgres(arguments: "list[str]") -> bool:
    if any("postgres" in argument and "://" in argument for argument in arguments):
        return True
    return ask("from bot.host.settings import *; print(load_settings().uses_sqlite)") == "False"


def ask(code: str) -> "str | None":
    """What the environment's Python prints for this code, or None if it fails."""
    command = [str(PYTHON), "-I", "-X", "utf8", "-c", code]
    try:
        done = subprocess.run(command, capture_output=True, check=True)  # noqa: S603
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).strip()


def hand_over(arguments: "list[str]") -> int:
    command = [str(PYTHON), *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)  # noqa: S606 (the same process, so that signals reach it)
    # Windows has no such call. Its console sends Ctrl+C to both processes, and this one waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)  # noqa: S603


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Spiderbot cannot be set up in {ROOT}: {error}")
