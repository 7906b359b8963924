"""A security option is honoured or the start is refused, by real servers and by an impostor."""

import asyncio
import os
import shutil
import socket
import ssl
import struct
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import aiohttp
import pytest

from bot.cli.health_checks import watching
from bot.host.metrics import Metrics
from bot.storage.database import examine
from bot.storage.errors import StorageError
from tests.storage.bouncer import certify
from tests.storage.notes import add, opened, saved

pytest.importorskip("psycopg", exc_type=ImportError)
pytestmark = [pytest.mark.usefixtures("notes_schema"), pytest.mark.postgres]

PASSWORD = "npg_se/cr@et"
NEON = "sslmode=require&channel_binding=require"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Impostor:
    """Shows a certificate of its own making, and asks for the password in the clear."""

    def __init__(self, folder):
        certify(folder)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        self.heard = b""
        self.url = None

    async def serve(self, reader, writer):
        with suppress(OSError, EOFError):
            await reader.readexactly(8)  # the request for TLS
            writer.write(b"S")
            await writer.start_tls(self.tls)
            self.heard += await reader.read(4096)
            writer.write(b"R" + struct.pack("!ii", 8, 3))
            self.heard += await reader.read(4096)
        writer.close()


@pytest.fixture
async def impostor(tmp_path):
    impostor = Impostor(tmp_path)
    server = await asyncio.start_server(impostor.serve, "127.0.0.1", 0)
    impostor.url = f"postgresql://me:{PASSWORD}@127.0.0.1:{server.sockets[0].getsockname()[1]}/d"
    yield impostor
    server.close()


async def test_the_impostor_gets_a_password_that_nothing_guards(impostor):
    with pytest.raises(StorageError):
        await examine(f"{impostor.url}?sslmode=require")
    assert PASSWORD.encode() in impostor.heard


@pytest.mark.parametrize("place", ["URL", "environment"])
@pytest.mark.parametrize(
    ("option", "variable", "value", "words"),
    [
        ("channel_binding", "PGCHANNELBINDING", "require", "did not prove who it is"),
        ("channel_binding", "PGCHANNELBINDING", "required", "invalid channel_binding"),
        ("gssencmode", "PGGSSENCMODE", "require", "(?i)gss"),
        ("require_auth", "PGREQUIREAUTH", "scram-sha-256", "scram-sha-256"),
        ("sslrootcert", "PGSSLROOTCERT", "system", "not trusted"),
        ("sslrootcert", "PGSSLROOTCERT", "absent.pem", "cannot be read"),
        ("sslcrl", "PGSSLCRL", "absent.crl", "cannot be read"),
        ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", "TLSv1.3", "SSL"),
    ],
)
async def test_a_safeguard_keeps_the_password_from_an_impostor(
    impostor, monkeypatch, place, option, variable, value, words
):
    url = f"{impostor.url}?sslmode=require"
    if place == "URL":
        url += f"&{option}={value}"
    else:
        monkeypatch.setenv(variable, value)
    with pytest.raises(StorageError, match=words) as refusal:
        await examine(url)
    assert PASSWORD.encode() not in impostor.heard
    assert PASSWORD not in str(refusal.value)


@pytest.mark.parametrize("typo", ["chanel_binding=require", "channel_binding", "sslaccept=strict"])
async def test_an_option_that_nothing_knows_is_refused_by_name(impostor, typo):
    with pytest.raises(StorageError, match=rf"\(.*{typo.partition('=')[0]}"):
        await examine(f"{impostor.url}?sslmode=require&{typo}")
    assert not impostor.heard


class Server:
    """A PostgreSQL of the test's own, with TLS and SCRAM as Neon has them."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.user = "nobody" if os.getuid() == 0 else None  # it refuses to run as root
        self.url = f"postgresql://owner:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        certify(folder)
        (folder / "password").write_text(PASSWORD)
        for path in (folder, *folder.iterdir()) if self.user else ():
            shutil.chown(path, self.user)
        self.run("initdb", "-Uowner", "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "-N")

    def run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True)

    def start(self):
        tls = "-c ssl=on -c ssl_cert_file=../cert.pem -c ssl_key_file=../key.pem"
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c synchronous_commit=off {tls}"
        self.run("pg_ctl", "start", "--log=log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop")


@pytest.fixture(scope="module")
def server():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not os.environ.get("TEST_POSTGRES_URL") or not found[0]:
        pytest.skip("TEST_POSTGRES_URL is not set, or PostgreSQL is not installed here")
    with tempfile.TemporaryDirectory() as name:
        server = Server(Path(found[0]).parent, Path(name))
        server.start()
        yield server
        server.stop()


async def test_neons_url_plays_on_a_server_that_proves_itself(server):
    async with opened(f"{server.url}?{NEON}") as database:
        await add(database, 1)
        assert 1 in await saved(database)
        encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        assert (await database.quick.fetch_one(encrypted))["ssl"]


async def test_the_authorities_that_python_trusts_are_the_systems(server, monkeypatch):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, "")  # so that it is put back afterwards
        monkeypatch.delenv(variable)
    paths = ssl.get_default_verify_paths()._replace(cafile=str(server.folder / "cert.pem"))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    assert "The database" in await examine(f"{server.url}?sslmode=verify-full&sslrootcert=system")

    by_another_name = server.url.replace("@127.0.0.1", "@localhost")
    with pytest.raises(StorageError, match="not trusted"):
        await examine(f"{by_another_name}?sslmode=require&sslrootcert=system")


async def test_a_commit_waits_for_the_disk_on_a_server_that_would_not(server):
    async def setting(connection):
        return (await connection.fetch_one("SHOW synchronous_commit"))[0]

    async with opened(server.url) as database:
        assert await setting(database.quick) == "off"
        assert await database.write(setting, key=None) == "on"


async def test_health_shows_that_the_server_stopped_under_an_idle_bot(server):
    async def health():
        async with web.get(f"http://127.0.0.1:{port}/health") as answer:
            return answer.status

    port = free_port()
    async with (
        opened(server.url) as database,
        watching("127.0.0.1", port, Metrics(), database, lambda: True),
        aiohttp.ClientSession() as web,
    ):
        assert await health() == 200
        server.stop()
        try:
            assert await health() == 503
        finally:
            server.start()
        assert await health() == 200
