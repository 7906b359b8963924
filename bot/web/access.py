"""Who may come in: which Host and Origin are ours, and what a browser is told to enforce."""

import secrets
from dataclasses import dataclass, field
from typing import Self

from aiohttp import hdrs, web
from yarl import URL

from bot.model.players import Actor

_LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    address: URL | None = None
    """What players open. None if the table is for this machine alone."""
    resident: Actor | None = None
    """Who plays then."""
    key: str = field(default_factory=secrets.token_urlsafe, repr=False)
    """What the resident must show. It is no cookie, which every port of this machine would get."""

    @classmethod
    def public(cls, address: str) -> Self:
        return cls(URL(address))

    @property
    def folder(self) -> str:
        return self.address.path.rstrip("/") if self.address else ""

    @property
    def secure(self) -> bool:
        return self.address is not None and self.address.scheme == "https"

    def knows_key(self, key: str) -> bool:
        return key.isascii() and secrets.compare_digest(key, self.key)

    def knows_host(self, request: web.Request) -> bool:
        """A name that a stranger has pointed here is refused. Some proxies send our address."""
        host = _parsed(f"//{request.headers.get(hdrs.HOST, '')}").raw_host
        if host is None:
            return False
        if self.address is None:
            return host in _LOOPBACK
        reached = request.get_extra_info("sockname", ("",))[0]
        return host in (self.address.raw_host, reached, *_LOOPBACK)

    def knows_origin(self, request: web.Request) -> bool:
        ours = self.address or _parsed(f"http://{request.host}")
        given = _parsed(request.headers.get(hdrs.ORIGIN, ""))
        return (given.scheme, given.raw_host, given.port) == (ours.scheme, ours.raw_host, ours.port)


def _parsed(text: str) -> URL:
    try:
        return URL(text)
    except ValueError:
        return URL()
