"""The way to Discord: whose certificates are trusted, and which proxy is used."""

import contextlib
import functools
import ssl
from typing import Any, NamedTuple
from urllib import request as urllib_request

import aiohttp
import truststore
from aiohttp.connector import Connection
from yarl import URL

from bot.chat.connection.time_limits import PromptResponse, time_limit

CONNECT_SECONDS = 15.0


class ProxySettingError(aiohttp.ClientError):
    """HTTPS_PROXY cannot be used. The message never quotes it, as it may hold a password."""


class _ProxyAddress(NamedTuple):
    url: URL
    login: dict[str, str]
    """A header, apart from the address, because aiohttp's errors quote the address."""


class Connector(aiohttp.TCPConnector):
    """Every connection is made here, so the proxy is chosen here, for each host.

    discord.py's own `proxy` option knows nothing of NO_PROXY, and `Webhook.partial` ignores it.
    """

    def __init__(self) -> None:
        super().__init__(limit=0, ssl=_trust(ssl.get_default_verify_paths().cafile))
        self._proxies = urllib_request.getproxies_environment()

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        req.response_class = PromptResponse
        if proxy := self._proxy_for(req.url):
            req.update_proxy(proxy.url, None, proxy.login)
            if not req.is_ssl():  # there is no tunnel, so the proxy reads the request itself
                req.headers.update(proxy.login)
        async with time_limit(CONNECT_SECONDS):
            return await super().connect(req, *args, **kwargs)

    def _proxy_for(self, url: URL) -> _ProxyAddress | None:
        setting = self._proxies.get("https", "").strip()
        exempt = urllib_request.proxy_bypass_environment  # type: ignore[attr-defined]
        if not setting or exempt(f"{url.host}:{url.port}", self._proxies):
            return None
        return _read_proxy(setting)


@functools.cache
def _trust(own_roots: str | None) -> ssl.SSLContext:
    """Python's file of roots or, where it has none (python.org's on macOS), the system's.

    truststore is not used throughout because on Linux it reads that file for each connection,
    which holds up every player for some 50 ms.
    """
    return (
        ssl.create_default_context()
        if own_roots
        else truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )


def _read_proxy(setting: str) -> _ProxyAddress:
    with contextlib.suppress(ValueError):
        url = URL(setting if "://" in setting else f"http://{setting}")
        # Anything after the port is the rest of a password, whose start was taken for the host.
        if url.scheme in ("http", "https") and url.host and str(url.relative()) in ("", "/"):
            login = aiohttp.encode_basic_auth(url.user or "", url.password or "")
            headers = {"Proxy-Authorization": login} if url.user or url.password else {}
            return _ProxyAddress(url.origin(), headers)
    raise ProxySettingError(
        "HTTPS_PROXY is not the address of an HTTP proxy, and SOCKS is not supported. "
        "Write it as http://host:port or http://user:password@host:port, or unset it. "
        "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D."
    )
