"""One compile for the whole run: the first process fills the cache while the others wait."""

import sqlite3
from contextlib import closing

import pytest


@pytest.fixture(scope="session")
def planner(tmp_path_factory):
    """A planner in this process. After it, workers find their code in the cache."""
    pytest.importorskip("numba")
    from solver.hints.plans import Planner
    from solver.workers.jobs import warm_up

    # SQLite's lock works everywhere, and goes with a process that dies.
    lock = tmp_path_factory.getbasetemp().parent / "compiling.lock"
    with closing(sqlite3.connect(lock, timeout=600)) as turn:
        turn.execute("BEGIN EXCLUSIVE")
        warm_up()
    return Planner()
