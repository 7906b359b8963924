"""What a host can set: taken from the environment and from `.env` files, and checked."""

import contextlib
import io
import ipaddress
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import platformdirs
from dotenv.parser import parse_stream

from bot.host import disks, tokens

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "AUTO_BACKUP",
    "SOLVER_WORKERS",
    "SHARD_COUNT",
    "SHARD_IDS",
    "MONITOR_PORT",
    "MONITOR_HOST",
    "WEB_URL",
    "WEB_PORT",
    "WEB_HOST",
    "LOG_LEVEL",
)
DATA_DIR = "SPIDERBOT_DATA_DIR"
# Under systemd, the file from which the environment was filled.
ENVIRONMENT_FILE = "SPIDERBOT_ENVIRONMENT_FILE"
# Set while a command stands in for the systemd service: that service's working folder.
SERVICE_DIR = "SPIDERBOT_SERVICE_DIR"
_READ_BY_LIBRARIES = ("HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "NUMBA_CACHE_DIR")
# What other programs and hosting companies call these settings, without the underscores.
_OTHER_NAMES = {
    "DISCORD_TOKEN": "(DISCORD|SPIDER)BOTTOKEN",
    "DATABASE_URL": "(SPIDERBOT|NEON|SUPABASE)?"
    "(DB|DATABASE|PG|POSTGRES|POSTGRESQL|SQLITE3?|HEROKUPOSTGRESQL[A-Z]+)"
    "(PUBLIC|PRIVATE)?(URL|URI|DSN|PATH|FILE|CONNECTIONSTRING)",
}
_LOOPBACK = "127.0.0.1"
_SQLITE = "sqlite:///"


class SettingsError(Exception):
    """The host has something to put right. The message is a sentence that says what."""


def data_dir() -> Path:
    """This user's folder for the database and the saved token. It may not exist yet."""
    try:
        folder = os.environ.get(DATA_DIR) or platformdirs.user_data_dir("spiderbot", False)
        return Path(folder).expanduser().absolute()
    except RuntimeError as error:
        raise SettingsError(
            f"This user has no home folder to keep data in. Set {DATA_DIR} to a folder."
        ) from error


def _default_database() -> str:
    return f"{_SQLITE}{(data_dir() / 'spiderbot.db').as_posix()}"


@dataclass(frozen=True)
class Settings:
    """Checked values. The token and the database's URL are secrets, and stay out of `repr`."""

    token: str | None = field(default=None, repr=False)
    database_url: str = field(default_factory=_default_database, repr=False)
    database_chosen: bool = False  # whether the host set DATABASE_URL
    backups: bool = True
    solver_workers: int | None = None  # None leaves it to the solver; 0 turns it off
    shard_count: int | None = None  # None leaves it to Discord
    shard_ids: tuple[int, ...] | None = None  # None runs them all
    monitor_port: int | None = None
    monitor_host: str = _LOOPBACK
    web_url: str | None = None  # what players open, with no slash at the end
    web_port: int = 8080
    web_host: str = _LOOPBACK
    log_level: str = "INFO"
    # Where things came from, for messages.
    token_source: str = "the environment"  # noqa: S105
    files: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def uses_sqlite(self) -> bool:
        return self.database_url.lower().startswith("sqlite")


class Given(NamedTuple):
    """A name and its value, as the host wrote them. `file` is None for the environment."""

    name: str
    text: str
    file: Path | None = None
    line: str = ""

    @property
    def source(self) -> str:
        return str(self.file or environment_name())

    def refused(self, why: str) -> SettingsError:
        return SettingsError(f"{self.name} in {self.source} {why}")

    def wrong(self, wanted: str) -> SettingsError:
        # A secret pasted on the wrong line must not be echoed.
        shown = re.sub(r"://.*@", "://", tokens.TOKEN_SHAPE.sub("<a token>", self.text))[:40]
        return self.refused(f"is {shown!r}; it must be {wanted}.")


def load_settings() -> Settings:
    files = _env_files()
    warnings: list[str] = []
    given = _gather(files, warnings)
    token = given.get("DISCORD_TOKEN", Given("DISCORD_TOKEN", ""))
    shard_count = _whole(given.get("SHARD_COUNT"), 1, 65_536)
    web_url, web_port = _web_url(given.get("WEB_URL")), given.get("WEB_PORT")
    web_host = _LOOPBACK
    if web_url and disks.in_container():  # its proxy is outside, and may have chosen the port
        web_host = "0.0.0.0"  # noqa: S104
        if web_port is None and os.environ.get("PORT"):
            web_port = Given("PORT", os.environ["PORT"])
    return Settings(
        token=tokens.cleaned(token.text) or None,
        database_url=_database_url(given.get("DATABASE_URL"), warnings),
        database_chosen="DATABASE_URL" in given,
        backups=_switch(given.get("AUTO_BACKUP")),
        solver_workers=_whole(given.get("SOLVER_WORKERS"), 0, 64),
        shard_count=shard_count,
        shard_ids=_shard_ids(given.get("SHARD_IDS"), shard_count),
        monitor_port=_whole(given.get("MONITOR_PORT"), 1, 65_535),
        monitor_host=given["MONITOR_HOST"].text if "MONITOR_HOST" in given else _LOOPBACK,
        web_url=web_url,
        web_port=_whole(web_port, 1, 65_535) or Settings.web_port,
        web_host=given["WEB_HOST"].text if "WEB_HOST" in given else web_host,
        log_level=_log_level(given.get("LOG_LEVEL")),
        token_source=token.source,
        files=files,
        warnings=tuple(warnings),
    )


def program() -> str:
    """What this host types to run a command. With `run.py`, no `spiderbot` is on the path."""
    script = Path(sys.prefix).parent / "run.py"
    if "STATE_DIRECTORY" in os.environ and script.exists():  # systemd started it
        return f"sudo python3 {script}"
    if "SPIDERBOT_CHECKOUT" not in os.environ:
        return "spiderbot"
    return "py run.py" if os.name == "nt" else "python3 run.py"


def environment_name() -> str:
    """What a host would edit to change the environment."""
    return os.environ.get(ENVIRONMENT_FILE, "the environment")


# Where the values come from


def read_env_file(path: Path) -> Iterator[Given]:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise SettingsError(f"{path} is not UTF-8. Save it as plain UTF-8.") from error
    # Unlike `dotenv_values`, this tells of each line that it cannot read.
    for name, value, (written, number), _ in parse_stream(io.StringIO(text)):
        line = written.strip()
        if not line or line.startswith(("#", ";")):
            continue
        number += written[: written.index(line)].count("\n")
        if value is None or not re.fullmatch(r"[\w.-]+", name or "", re.ASCII):
            raise SettingsError(
                f"Line {number} of {path} cannot be read. Write it as NAME=value, with any quotes "
                "in pairs, or start it with #. The file must be plain UTF-8."
            )
        if swallowed := re.search(f"({'|'.join(NAMES)})=", value):
            raise SettingsError(
                f"Line {number} of {path} has {swallowed[1]} inside the value of {name}. "
                "Give each a line of its own, with any quotes in pairs."
            )
        yield Given(str(name).upper(), value.strip(), path, line)


def _working_dir() -> Path:
    return Path(os.environ.get(SERVICE_DIR, "."))


def _env_files() -> tuple[Path, ...]:
    """Those that exist, strongest first."""
    folders = [_working_dir()]
    # `run.py` names the checkout that it lies in. The service does not start through it.
    if SERVICE_DIR not in os.environ and "SPIDERBOT_CHECKOUT" in os.environ:
        folders.append(Path(os.environ["SPIDERBOT_CHECKOUT"]))
    with contextlib.suppress(SettingsError):  # with DATABASE_URL set, no data folder is needed
        folders.append(data_dir())
    files = []
    # A folder called .env is somebody's virtual environment. `isfile`, unlike Path's, does not
    # raise in a working folder that this user may not enter.
    for path in dict.fromkeys(folder.resolve() / ".env" for folder in folders):
        if os.path.isfile(path):  # noqa: PTH113
            files.append(path)
        elif os.path.isfile(f"{path}.txt"):  # noqa: PTH113
            raise SettingsError(f"{path}.txt is not read. Rename it to .env, with no .txt.")
    return tuple(files)


def _gather(files: tuple[Path, ...], warnings: list[str]) -> dict[str, Given]:
    """The environment beats every file, and an empty value counts as unset."""
    written = [each for path in reversed(files) for each in read_env_file(path)]
    # `docker --env-file` and cmd's `set` pass the quotes on.
    written += (Given(name, tokens.unquoted(text)) for name, text in os.environ.items())
    given: dict[str, Given] = {}
    for each in written:
        if each.text and each.name in NAMES:
            earlier = given.get(each.name, each)
            if earlier.file == each.file and earlier.text != each.text:
                warnings.append(f"{each.source} sets {each.name} twice. The last line counts.")
            given[each.name] = each
    for each in written:
        if each.text and each.name not in NAMES:
            _check_other_name(each, given, warnings)
    for each in given.values():
        if each.name != "DISCORD_TOKEN":
            _check_characters(each)
    return given


def _check_other_name(other: Given, given: dict[str, Given], warnings: list[str]) -> None:
    """Refuse a near miss. With the real setting there too, it may be another program's."""
    if other.name in (DATA_DIR, *_READ_BY_LIBRARIES):
        if other.file and other.text != os.environ.get(other.name):
            error = other.refused("has no effect. Remove it, or set it in the environment.")
            if other.name == DATA_DIR:
                raise SettingsError(f"{error}{_rounds_so_far(given)}")
            warnings.append(str(error))
    elif meant := _meant(other):
        if meant not in given and not os.environ.get(meant):
            raise other.refused(
                f"is not a setting. Is it meant as {meant}? Rename it, or, if it is "
                f"another program's, set {meant} as well."
                + (_rounds_so_far(given) if meant in ("DATABASE_URL", DATA_DIR) else "")
            )
        if other.file:
            warnings.append(f"{other.name} in {other.source} is ignored, and {meant} counts.")


def _rounds_so_far(given: dict[str, Given]) -> str:
    """Mending the name would lead to another database, so say that this one is in use."""
    url = _default_database()
    in_use = "DATABASE_URL" not in given and os.path.isfile(url.removeprefix(_SQLITE))  # noqa: PTH113
    return f" The rounds played so far are in {url}" if in_use else ""


def _meant(other: Given) -> str | None:
    """The setting that this is another name for, or is one slip of the finger away from."""
    letters = re.sub("[^A-Z0-9]", "", other.name.upper())
    for name in (*NAMES, DATA_DIR):
        own = name.replace("_", "")
        if re.fullmatch(_OTHER_NAMES.get(name, f"SPIDERBOT{own}"), letters):
            return name
        # A letter in front makes another program's name, such as GLOG_LEVEL.
        if letters[:1] == own[0] and _less_a_letter(letters) & _less_a_letter(own):
            return name
    if other.file and tokens.TOKEN_SHAPE.search(other.text):
        return "DISCORD_TOKEN"
    is_database = re.match(r"(sqlite|postgres)[\w+]*://", other.text)
    return "DATABASE_URL" if other.file and is_database and "TEST" not in letters else None


def _less_a_letter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


# What each value may be


def _check_characters(given: Given) -> None:
    """Refuse what was surely not meant as part of a value, rather than tidy it away."""
    if re.search(r"[\0-\x1f\x7f]", given.text):
        raise given.refused(
            "holds a control character. "
            "Inside double quotes a backslash makes one: write paths with / instead."
        )
    # The two joiners are left out, as Persian and emoji are spelt with them.
    unseen = "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffd]"
    if mark := re.search(unseen, given.text):
        raise given.refused(f"holds a stray character, U+{ord(mark[0]):04X}. Type it again.")
    if re.search(f'^[`{tokens.CURLY_QUOTES}]|["\u201c\u201d]$', given.text):
        raise given.refused("has curly or unpaired quotes. Use straight quotes, or none.")


def _database_url(given: Given | None, warnings: list[str]) -> str:
    """A relative path lies beside its `.env`, unless the working folder has that file."""
    if given is None:
        return _default_database()
    # `bot #2/spider.db` is a path, but all from the # on is dropped as a comment.
    if re.search(re.escape(given.text) + r"(?<!\.db)\s+#\S.*([/\\@]|\.db\b)", given.line):
        raise given.refused("has a # that may be part of it or start a comment: quote the value.")
    if not given.text.lower().startswith(_SQLITE) or given.text.endswith("/:memory:"):
        return given.text
    name = given.text[len(_SQLITE) :]
    path = os.path.expanduser(name)  # noqa: PTH111 (Path's raises where there is no home)
    folders = [_working_dir(), given.file.parent] if given.file else [_working_dir()]
    try:
        places = list(dict.fromkeys(Path(os.path.realpath(each / path)) for each in folders))
    except UnicodeError as error:
        raise given.refused("has letters that this locale lacks. Set PYTHONUTF8=1.") from error
    found = [each for each in places if os.path.isfile(each) and each.stat().st_size]  # noqa: PTH113
    chosen = found[0] if found else places[-1]
    warnings += (f"The database is {chosen}. Another, at {each}, is unused." for each in found[1:])
    if not found and (variable := re.search(r"\$\{?[A-Z_]+\}?|%[A-Z_]+%", name)):
        raise given.refused(f"holds {variable[0]}, which is not filled in. Write the whole path.")
    if not name or chosen == Path(os.path.realpath(path)):
        return given.text
    # Storage gives this hint for a relative path, but will not see that this was one.
    if not found and "/" in name.lstrip("./") and os.path.isdir(Path("/", name).parent):  # noqa: PTH112
        warnings.append(f"DATABASE_URL names {chosen}. For /{name}, write four slashes.")
    return f"{_SQLITE}{chosen.as_posix()}"


def _web_url(given: Given | None) -> str | None:
    if given is None:
        return None
    wrong = given.wrong("the address that players open, such as https://spider.example.com")
    try:
        url = urlsplit(given.text)
        usable = url.scheme in ("http", "https") and url.port != 0
    except ValueError as error:
        raise wrong from error
    if not usable or not url.hostname or re.search(r"[\s?#@\\]", given.text):
        raise wrong
    if url.scheme == "http" and not _is_private(url.hostname):
        raise given.refused(
            "must start with https://, or players' links and cookies would cross the internet "
            "in the clear. http:// is only for a loopback or private address."
        )
    return url.geturl().rstrip("/")


def _is_private(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        # A name of one word, or with an ending that the internet does not give out. A browser
        # takes a word that starts with a digit, such as 0x08080808, for an address.
        local = r"[a-z][\w-]*|.+\.(localhost|local|internal|lan|home\.arpa)\.?"
        return re.fullmatch(local, host, re.ASCII) is not None
    return not (getattr(address, "ipv4_mapped", None) or address).is_global


def _switch(given: Given | None) -> bool:
    if given is None or given.text.lower() in ("on", "yes", "true", "1"):
        return True
    if given.text.lower() in ("off", "no", "false", "0"):
        return False
    raise given.wrong("on or off")


def _whole(given: Given | None, least: int, most: int) -> int | None:
    if given is None:
        return None
    if not re.fullmatch(r"\d{1,9}", given.text) or not least <= int(given.text) <= most:
        raise given.wrong(f"a whole number from {least} to {most}")
    return int(given.text)


def _shard_ids(given: Given | None, count: int | None) -> tuple[int, ...] | None:
    if given is None:
        return None
    if count is None:
        raise given.refused("needs SHARD_COUNT, the number of shards in all processes.")
    shards: set[int] = set()
    for part in given.text.split(","):
        span = re.fullmatch(r"(\d{1,9})(?:\s*[-\u2013]\s*(\d{1,9}))?", part.strip())
        if span is None or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise given.wrong(f"a range such as 0-3 or a list such as 0,2, within 0-{count - 1}")
        shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(shards))


def _log_level(given: Given | None) -> str:
    if given is None:
        return "INFO"
    level = "WARNING" if given.text.upper() == "WARN" else given.text.upper()
    if level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise given.wrong("one of DEBUG, INFO, WARNING or ERROR")
    return level
