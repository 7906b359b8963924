import logging
import subprocess
import sys

import pytest

from bot.host.logs import Console
from bot.host.settings import Settings
from tests.standin.process import ROOT

START = """
import logging, os, sys
from bot.host.logs import start_logging
from bot.host.settings import Settings
console = start_logging(Settings(token="odd-token"))
"""


def python(code, **streams):
    return subprocess.Popen([sys.executable, "-c", START + code], cwd=ROOT, text=True, **streams)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Bot {}", "odd-token"),
        ("another bot's {}", f"{'M' * 26}.Gabcde.{'x' * 38}"),
        ("POST /api/v10/interactions/123/{}/callback", "s3cr3t"),
        ("PATCH /api/v10/webhooks/123/{}/messages/@original", "s3cr3t"),
        ("Event: {{'token': '{}', 'type': 3}}", "s3cr3t"),
        ("Sent {{'url': 'https://spider.example.com/#{}'}}", "k-_9" * 11),
        ("bucket 123:{}", "aW50ZXJhY3Rpb246MTIzOmFiYw"),
        ("postgresql://other:{}@db/x", "a/b@c"),
        ("postgresql://db/x?password={}&ssl=on", "s3cr3t"),
        ("the server disliked {}", "p@ss w"),
    ],
)
def test_secrets_are_hidden_in_messages_and_tracebacks(line, secret, capfd):
    console = Console(Settings(token="odd-token", database_url="postgresql://me:p%40ss%20w@db/x"))
    log = logging.Logger("test")  # noqa: LOG001 (apart from the real ones)
    log.addHandler(console)
    log.error("%s", line.format(secret), exc_info=ValueError(line.format(secret)))
    console.lines.join()
    written = capfd.readouterr().err
    assert secret not in written
    assert written.count(line.format("[hidden]")) == 2


def test_a_crash_and_a_malformed_log_line_hide_secrets_too():
    code = "logging.error('%d', 'odd-token'); raise ValueError('odd-token')"
    # Waiting without a limit, so that a busy machine cannot lose the last line.
    code = f"console.flush = console.lines.join; {code}"
    written = python(code, stderr=subprocess.PIPE).communicate(timeout=60)[1]
    assert "malformed" in written
    assert "ValueError: [hidden]" in written
    assert "odd-token" not in written


def test_a_stuck_console_holds_up_neither_the_work_nor_the_exit():
    code = "for _ in range(2000): logging.info('x ' * 200)"
    with python(code, stderr=subprocess.PIPE) as unread:
        assert unread.wait(60) == 0


def test_dropped_lines_are_counted_once_the_console_moves_again():
    code = (
        "for _ in range(2000): logging.info('x ' * 200)\n"
        "print('full', flush=True); console.lines.join()\n"
        "logging.info('Back'); console.lines.join()"
    )
    with python(code, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline() == "full\n"
        *lines, last = child.stderr.read().splitlines()
    # The queue may fill before the pipe does, and then there are several notes.
    counts = [int(line.split()[0]) for line in lines if "log lines were dropped" in line]
    kept = len(lines) - len(counts)
    assert 0 < sum(counts) == 2000 - kept
    assert last.endswith("Back")
