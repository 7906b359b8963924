"""Logging that never holds up the bot and never shows a secret.

A console can stop taking output: a full pipe, or a click in a Windows terminal. So lines go
through a bounded queue to a thread of their own, and are dropped when that fills.
"""

import contextlib
import logging
import os
import queue
import re
import sys
import threading
import time
from logging.handlers import QueueHandler, QueueListener
from urllib.parse import unquote

from bot.host.settings import Settings
from bot.host.tokens import TOKEN_SHAPE

_STDOUT, _STDERR = 1, 2
_QUEUED_LINES = 1_000
_LONGEST_LINE = 16_000
_FLUSH_SECONDS = 0.2
_HIDDEN = "[hidden]"
_SAID = "said"  # the name on a record that is for standard output

_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)(\S+)(?=@)")
_NAMED_PASSWORD = re.compile(r"(password=)([^\s&]+)", re.IGNORECASE)
# In each pattern the first group is the context, which stays.
_SECRET_PLACES = (
    _URL_PASSWORD,
    _NAMED_PASSWORD,
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+"),
    re.compile(r"""(token['"]?\s*[:=]\s*['"])[^'"]+""", re.IGNORECASE),
    re.compile(r"(/#)[\w-]{20,}"),  # the key in a link to the browser table
    re.compile(r"()aW50ZXJhY3Rpb246[\w-]+"),  # "interaction:" in base64 opens such a token
    re.compile(rf"()(?<![\w-]){TOKEN_SHAPE.pattern}"),
)


class Console(QueueHandler):
    """The running bot's only way to standard output and standard error."""

    def __init__(self, settings: Settings) -> None:
        self.lines: queue.Queue[logging.LogRecord] = queue.Queue(_QUEUED_LINES)
        super().__init__(self.lines)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self._secrets = _known_secrets(settings)
        self._dropped = 0
        _Writer(self.lines).start()  # never stopped, as that would wait for a stuck console

    def say(self, text: str) -> None:
        """Print something for the host, whatever the log level."""
        self.handle(logging.makeLogRecord({"name": _SAID, "msg": text}))

    def format(self, record: logging.LogRecord) -> str:
        try:
            text = record.getMessage() if record.name == _SAID else super().format(record)
        except Exception as error:  # `handleError` would write the raw arguments, and block
            text = f"A log line at {record.pathname}:{record.lineno} is malformed: {error}"
        for pattern in (*self._secrets, *_SECRET_PLACES):
            text = pattern.sub(rf"\1{_HIDDEN}", text)
        if len(text) > _LONGEST_LINE:  # both ends, since a traceback's point is its last line
            text = f"{text[: _LONGEST_LINE // 2]} ... {text[-_LONGEST_LINE // 2 :]}"
        return text

    def enqueue(self, record: logging.LogRecord) -> None:
        try:
            if self._dropped:
                note = f"{self._dropped} log lines were dropped while the console was stuck."
                super().enqueue(logging.makeLogRecord({"msg": note}))
                self._dropped = 0
            super().enqueue(record)
        except queue.Full:
            self._dropped += 1

    def flush(self) -> None:
        """Give the console a moment to catch up, and no more."""
        deadline = time.monotonic() + _FLUSH_SECONDS
        while self.lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.005)


class _Writer(QueueListener):
    """Uses no `StreamHandler` or `sys.stderr`: Python's exit waits for the locks of both."""

    def handle(self, record: logging.LogRecord) -> None:
        descriptor = _STDOUT if record.name == _SAID else _STDERR
        encoding = getattr(sys.stderr, "encoding", None) or "utf-8"
        data = f"{record.msg}\n".encode(encoding, "backslashreplace")
        with contextlib.suppress(OSError):
            while data:
                data = data[os.write(descriptor, data) :]


def start_logging(settings: Settings) -> Console:
    """Send all logging, warnings and uncaught exceptions through one `Console`."""
    console = Console(settings)
    logging.basicConfig(level=settings.log_level, handlers=[console], force=True)
    logging.captureWarnings(True)
    for chatty in ("aiosqlite", "PIL"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))

    log = logging.getLogger(__name__)
    sys.excepthook = lambda _, error, __: log.critical("Spiderbot has crashed.", exc_info=error)
    threading.excepthook = lambda hook: log.error("A thread failed.", exc_info=hook.exc_value)
    sys.unraisablehook = lambda hook: log.warning("A clean-up failed.", exc_info=hook.exc_value)
    return console


def _known_secrets(settings: Settings) -> list[re.Pattern[str]]:
    url = settings.database_url
    passwords = [found[2] for at in (_URL_PASSWORD, _NAMED_PASSWORD) if (found := at.search(url))]
    secrets = {settings.token or "", *passwords, *map(unquote, passwords)} - {""}
    # Whole words only: the password "spider" must not blot out every "spiderbot".
    return [
        re.compile(rf"()(?<![^\W_]){re.escape(secret)}(?![^\W_])")
        for secret in sorted(secrets, key=len, reverse=True)
    ]
