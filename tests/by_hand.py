"""A way into an SQLite file for a test that changes it behind the bot's back."""

import sqlite3
from contextlib import closing

from bot.storage.migrations import fence
from bot.storage.migrations.migrate import latest_version


def by_hand(path):
    """A connection for a `with` block, which the fence lets write. It commits each statement."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.create_function(fence.FUNCTION, 0, latest_version)
    return closing(connection)
