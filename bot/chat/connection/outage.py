"""Why Discord cannot be reached, in the host's words, and waiting until it can."""

import asyncio
import errno
import logging
import ssl
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, TypeVar

import aiohttp
import discord
from discord.backoff import ExponentialBackoff

from bot.chat.connection.connector import ProxySettingError

log = logging.getLogger(__name__)
T = TypeVar("T")

FAILURES = (
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    aiohttp.ClientError,
    OSError,
)
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 20.0
"""With the 30 s that a try can hang, the bot is back within a minute of the network."""

_BAD_SHARDS = (4010, 4011)
_OUT_OF_DATE = (9, 10)  # OpenSSL's "not yet valid" and "has expired"
_PROXY_WANTS_LOGIN = 407
_MACHINE_IS_FULL = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)


class Diagnosis(NamedTuple):
    text: str
    passing: bool
    """Whether it may mend with nothing changed in the bot's settings."""


def diagnose(error: BaseException) -> Diagnosis:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return diagnose(cause)
        case discord.ConnectionClosed(code=code):
            advice = " Check SHARD_COUNT, or unset it." if code in _BAD_SHARDS else ""
            return Diagnosis(f"Discord closed the connection with code {code}.{advice}", not advice)
        case discord.RateLimited():
            return _refusal(429)
        case ProxySettingError():
            return Diagnosis(str(error), passing=False)
        case aiohttp.ClientHttpProxyError(status=status):
            return _proxy_refusal(status)
        case discord.HTTPException(status=status) | aiohttp.ClientResponseError(status=status):
            return _refusal(status)
        case aiohttp.ClientConnectorCertificateError():
            return _bad_certificate(error.host, error.certificate_error)
        case aiohttp.ClientProxyConnectionError():
            where = f"{error.host}:{error.port}"
            return Diagnosis(f"The proxy in HTTPS_PROXY, {where}, does not answer.", passing=True)
        case aiohttp.ClientSSLError():
            reason = getattr(error.os_error, "reason", None) or "no reason given"
            return Diagnosis(
                f"No secure connection to {error.host} could be made ({reason}). A filter may be "
                "in the way, or HTTPS_PROXY may say https:// for a proxy that speaks http://.",
                passing=True,
            )
        case OSError(errno=number) if number in _MACHINE_IS_FULL:
            return Diagnosis(f"This machine cannot open a connection: {error.strerror}.", True)
        case aiohttp.ClientError() | ConnectionError() | TimeoutError():
            return Diagnosis(
                f"Discord cannot be reached ({str(error) or 'no answer'}). "
                "Check this machine's network.",
                passing=True,
            )
    said = " ".join(str(error).split())
    return Diagnosis(f"Connecting to Discord failed ({type(error).__name__}: {said}).", False)


async def patiently(attempt: Callable[[], Awaitable[T]], prefix: str = "") -> T:
    """Try until it works or fails for good, with one line for each failure that may pass."""
    pause = FIRST_PAUSE
    while True:
        try:
            return await attempt()
        except FAILURES as error:
            found = diagnose(error)
            if not found.passing:
                raise
            log.warning("%s%s Trying again in %.0f s.", prefix, found.text, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


class _ShortBackoff(ExponentialBackoff[Literal[False]]):
    def delay(self) -> float:
        return min(super().delay(), LONGEST_PAUSE)


def reconnect_promptly() -> None:
    """Shorten the pauses of discord.py's shards, which grow to 17 minutes.

    It has no option for that. Its public `ShardInfo.connect` does not end a pause, so the shard
    would log in a second time when the pause ran out.
    """
    discord.shard.ExponentialBackoff = _ShortBackoff  # type: ignore[attr-defined, assignment]


def in_one_line(record: logging.LogRecord) -> bool:
    """A filter for discord.py's shards, which log a traceback each time that they try again."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, FAILURES):
        record.msg = f"The gateway is down. {diagnose(error).text} {record.getMessage()}"
        record.args = record.exc_info = record.exc_text = None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def _refusal(status: int) -> Diagnosis:
    if status == _PROXY_WANTS_LOGIN:
        return _proxy_refusal(status)
    answered = f"Discord answered with HTTP status {status}"
    if status >= 500:
        return Diagnosis(f"{answered}: the trouble is on its side.", passing=True)
    if status == 429:
        return Diagnosis(f"{answered}: it is limiting this machine's address.", passing=True)
    if status == 403:
        return Diagnosis(f"{answered}: it, or a filter, blocks this machine's address.", False)
    return Diagnosis(f"{answered}.", passing=False)


def _proxy_refusal(status: int) -> Diagnosis:
    answered = f"The proxy in HTTPS_PROXY answered with HTTP status {status}"
    if status == _PROXY_WANTS_LOGIN:
        return Diagnosis(f"{answered}. Check the user name and password in that setting.", False)
    if status >= 500 or status in (408, 429):
        return Diagnosis(f"{answered}: it cannot reach Discord just now.", passing=True)
    return Diagnosis(f"{answered}. It must allow discord.com and *.discord.gg.", passing=False)


def _bad_certificate(host: str, error: Exception) -> Diagnosis:
    reason = str(getattr(error, "verify_message", None) or error).rstrip(".")
    refused = f"The certificate of {host} was not accepted ({reason})."
    if isinstance(error, ssl.SSLError) and getattr(error, "verify_code", None) in _OUT_OF_DATE:
        # A machine with no battery starts with the wrong date, and learns the right one soon.
        return Diagnosis(f"{refused} Check this machine's date and time.", passing=True)
    return Diagnosis(
        f"{refused} Install this system's root certificates (ca-certificates). If a proxy or "
        "antivirus inspects traffic, set SSL_CERT_FILE to a file that holds its certificate.",
        passing=False,
    )
