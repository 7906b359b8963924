"""Connecting to PostgreSQL as securely as the host asked, and saying why that failed."""

import atexit
import os
import re
import ssl
import sys
import tempfile
from functools import cache
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo

from bot.storage.errors import BusyError, DisconnectedError, StorageError
from bot.storage.postgres.url import ServerUrl

CONNECT_SECONDS = 5

# A system's libpq that is older than one of these would pass over it in silence.
_NEWER_SAFEGUARDS = (
    "PGCHANNELBINDING",
    "PGGSSENCMODE",
    "PGREQUIREAUTH",
    "PGSSLCERTMODE",
    "PGSSLCRLDIR",
    "PGSSLMINPROTOCOLVERSION",
    "PGSSLNEGOTIATION",
)

# libpq gives no SQLSTATE for a failure to connect, so its words are read. The first match counts.
_ADVICE = {
    "channel binding": (
        "did not prove who it is, as channel_binding asks ({words}), so it was not given the "
        "password: check its address, or for a server or pooler that lacks channel binding use "
        "sslmode=verify-full instead"
    ),
    "certificate verify failed|does not match host name": (
        "has a certificate that is not trusted ({words}): give the right authority's file as "
        "sslrootcert in its URL, and the host name on the certificate"
    ),
    "does not support SSL": (
        "offers no TLS, which the URL's sslmode asks for: turn it on, or change sslmode"
    ),
    "root certificate file": (
        "cannot be verified as sslmode asks: add sslrootcert=system to its URL, or "
        "sslrootcert= and the path of its authority's file"
    ),
    "authentication failed|no password supplied|pg_hba|no such user|role .* (does not|is not)": (
        "refused the login ({words}): check the user and password in its URL"
    ),
    "database .* does not exist|no such database": "does not exist: create it, or correct its URL",
    "invalid connection option": (
        "has an option in its URL that PostgreSQL does not know ({words}): correct or remove that "
        "part, or write a setting of the server as options=-cNAME=VALUE"
    ),
    "invalid|bad value|parameter|require|GSSAPI|certificate|private key|permission denied for": (
        "cannot be opened as its URL or a PG variable asks ({words}): correct or remove that part"
    ),
}
_CROWDED = "too many (clients|connections)|connection slots|no more connections|out of memory"


async def connect(url: ServerUrl) -> psycopg.AsyncConnection[Any]:
    """It prepares no named statement, which a pooler would lose or hand to others."""
    try:
        return await psycopg.AsyncConnection.connect(
            make_conninfo(url.address, **_options(url)),
            autocommit=True,
            prepare_threshold=None,
            cursor_factory=psycopg.AsyncRawCursor,
        )
    except (psycopg.Error, OSError, UnicodeError) as error:
        raise _refusal(url, error) from None


def _options(url: ServerUrl) -> dict[str, str]:
    defaults = psycopg.pq.Conninfo.get_defaults()
    known = {option.envvar for option in defaults}
    for variable in _NEWER_SAFEGUARDS:
        if os.environ.get(variable) and variable.encode() not in known:
            raise StorageError(f"This system's libpq is too old to honour {variable}: upgrade it.")

    options = url.options | {"client_encoding": "utf8"}
    # With what PG variables and a service file add.
    asked = {
        each.keyword.decode(): os.fsdecode(each.val) for each in defaults if each.val
    } | options
    if asked.get("connect_timeout", "0") == "0":
        options["connect_timeout"] = str(CONNECT_SECONDS)
    if asked.get("sslrootcert") == "system":
        _find_system_authorities()
        options["sslmode"] = "verify-full"  # anyone can get some certificate from those
        del asked["sslrootcert"]
    # libpq goes on without a file that is missing, and so without the check that it was for.
    for option in ("sslrootcert", "sslcert", "sslkey", "sslcrl", "sslcrldir"):
        if asked.get(option) and not os.access(asked[option], os.R_OK):
            raise StorageError(
                f"{option} for {url.name} names {asked[option]}, which cannot be read."
            )
    return options


def _find_system_authorities() -> None:
    """psycopg's wheel brings its own OpenSSL, which must be told where Python's finds them."""
    paths = ssl.get_default_verify_paths()
    if file := _exported_authorities() if sys.platform == "win32" else paths.cafile:
        os.environ.setdefault("SSL_CERT_FILE", file)
    if paths.capath:
        os.environ.setdefault("SSL_CERT_DIR", paths.capath)


@cache
def _exported_authorities() -> str:
    """Windows keeps them in a store, and OpenSSL wants a file."""
    authorities = ssl.create_default_context().get_ca_certs(binary_form=True)
    with tempfile.NamedTemporaryFile("w", suffix=".pem", delete=False) as file:
        file.writelines(map(ssl.DER_cert_to_PEM_cert, authorities))
    atexit.register(os.remove, file.name)
    return file.name


def _refusal(url: ServerUrl, error: Exception) -> StorageError:
    # There is a line for each attempt. One that reached the server says the most.
    reasons = [
        re.sub(r"^.*connection (to server .*? failed|failed|is bad): ((FATAL|ERROR): +)?", "", line)
        for line in str(error).splitlines()
    ] or [""]
    if "failed to resolve host" in reasons[0]:
        return DisconnectedError(url.name, reasons[0])
    for pattern, advice in _ADVICE.items():
        for words in reasons:
            if re.search(pattern, words):
                return StorageError(f"The database {url.name} {advice.format(words=words)}.")
    if re.search(_CROWDED, str(error)):
        return BusyError(url.name)
    return DisconnectedError(url.name, reasons[0])
