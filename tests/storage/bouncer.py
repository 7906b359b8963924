"""A real PgBouncer in transaction mode, with TLS, in front of a test database."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

PASSWORD = "npg_1234@1234"


def certify(folder):
    """Make `cert.pem` for 127.0.0.1, signed by nobody but itself, and `key.pem`."""
    if not shutil.which("openssl"):
        pytest.skip("OpenSSL is not installed")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
        "-out cert.pem -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


@dataclass
class Bouncer:
    port: int
    certificate: Path

    def url(self, options="sslmode=require", password=PASSWORD, name="neondb"):
        return f"postgresql://neondb_owner:{password}@127.0.0.1:{self.port}/{name}?{options}"


@contextmanager
def bouncing(server_url, servers=2):
    """Clients share `servers` connections, which are handed round so that state would stray."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    server = urlsplit(server_url)
    password = f"password={unquote(server.password)}" if server.password else ""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        certify(folder)
        (folder / "users").write_text(f'"neondb_owner" "{PASSWORD}"\n')
        (folder / "ini").write_text(
            "[databases]\n"
            f"neondb = host={server.hostname} port={server.port or 5432} "
            f"dbname={server.path[1:]} user={server.username} {password}\n"
            "[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            f"pool_mode = transaction\ndefault_pool_size = {servers}\nserver_round_robin = 1\n"
            "client_tls_sslmode = require\n"
            "client_tls_key_file = key.pem\nclient_tls_cert_file = cert.pem\n"
        )
        user = "nobody" if os.getuid() == 0 else None  # it refuses to run as root
        for path in (folder, *folder.iterdir()) if user else ():
            shutil.chown(path, user)
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen([program, "ini"], cwd=folder, user=user, stderr=log) as process,
        ):
            try:
                while "process up" not in (said := (folder / "log").read_text()):
                    assert process.poll() is None, said
                    time.sleep(0.01)
                yield Bouncer(port, folder / "cert.pem")
            finally:
                process.kill()
