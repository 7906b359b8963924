"""A PostgreSQL URL as a provider hands it out or a host types it, made fit for libpq.

libpq reads the address and judges every option. This only sets the password aside, so that no
message can repeat it, and takes out the options that are meant for other programs.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote

from bot.storage.errors import StorageError

# Other frameworks' settings for their own pools. None bears on security.
_POOL_OPTIONS = ("connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size")
# These ask for what happens anyway, or are a provider's label.
_NEEDLESS = re.compile("schema=public|(supa|uselibpqcompat|pool_mode)=.*")
# Whatever else stands where the hosts should be may be a piece of the password.
_HOSTS = re.compile(r"((\[[^]]+\]|[^][:,?#@\s]*)(:\d{0,5})?(,|$))+")


@dataclass(frozen=True)
class ServerUrl:
    name: str
    """Without the password and the options: safe to log."""
    address: str
    """A URL of only the hosts and the database."""
    options: dict[str, str] = field(repr=False, hash=False)
    """For libpq, with the user and the password."""
    pooled: bool
    ignored: tuple[str, ...]

    def cautions(self) -> list[str]:
        return [
            f"The option {option} in the database's URL is for other programs, and is ignored."
            for option in self.ignored
        ]


def parse(rest: str) -> ServerUrl:
    """Read what follows `postgresql://`."""
    login, address, query = _split(rest)
    user, _, password = login.partition(":")
    name = f"postgresql://{user}{'@' if login else ''}{address}"
    options = {key: unquote(text) for key, text in (("user", user), ("password", password)) if text}
    given = parse_qsl(query, keep_blank_values=True)
    options |= {key: text for key, text in given if not _NEEDLESS.fullmatch(f"{key}={text}")}
    # libpq would stop reading there, and miss the options that follow.
    if "\0" in unquote(rest):
        raise StorageError("The PostgreSQL URL holds %00: write a password's % as %25.")

    ignored = tuple(key for key in list(options) if key in _POOL_OPTIONS and options.pop(key))
    pooled = options.pop("pgbouncer", "").lower() in ("true", "1")
    if options.get("ssl") in ("true", "require"):
        del options["ssl"]
        if options.setdefault("sslmode", "require") in ("disable", "allow", "prefer"):
            raise StorageError(f"ssl and sslmode in the URL of {name} disagree: remove one.")
    return ServerUrl(name, f"postgresql://{address}", options, pooled, ignored)


def _split(rest: str) -> tuple[str, str, str]:
    """The login, address and query. URL parsers misread a password with `@`, `/`, `?` or `#`."""
    head, *after = re.split(r"\?(?=[\w.-]+=|$)", rest, maxsplit=1)
    query = "".join(after)
    # The login ends at the last `@` before the database's name, which may hold one too.
    parts = re.fullmatch(r"([^/:]*(?::.*)?)@([^/@]*/.*)", head) or re.fullmatch(
        r"([^/:]*(?::.*)?)@([^/@]*)", head
    )
    login, address = parts.groups() if parts else ("", head)
    hosts, slash, _ = address.partition("/")
    may_be_cut_short = not slash or (not login and ":" in hosts)
    stray_at = "@" in re.sub(r"(user|password)=[^&]*", "", query)
    if (may_be_cut_short and stray_at) or not _HOSTS.fullmatch(hosts) or "?" in address:
        # The text is not repeated, as there is no telling where the password is in it.
        raise StorageError(
            "The PostgreSQL URL is not understood: write postgresql://user:password@host:port/name"
            "?option=value, and percent-encode punctuation in the password (%40 for @, %3F for ?)."
        )
    return login, address, query
