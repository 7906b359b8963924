"""
The real worker with its searches replaced, run by files in the current folder.

It adds a line to `journal` for each thing that it does. While `hold-start`, `hold-hints` or
`hold-solves` exists, those do not finish; `hold-solves-4` holds only four-suit ones. With `crash`
it dies at the start, and with `cheat` its answers break the rules.
"""

import os
import time
from pathlib import Path

from engine.moves import DRAW, Move
from solver.answers import Verdict
from solver.slices import within
from solver.workers import worker


def note(text):
    with Path("journal").open("a", encoding="utf-8") as journal:
        print(text, file=journal)


def held(name):
    time.sleep(0.002)
    return Path(f"hold-{name}").exists()


def plan(view):
    note(f"hint {view.suits}")
    while held("hints"):
        pass
    return [(Move(0, 0, 1),)] if Path("cheat").exists() else [(DRAW,)]


def solve(position):
    note(f"solve {position.suits}")
    while held("solves") or held(f"solves-{position.suits}"):
        yield
    return (Verdict.WON, (DRAW,)) if Path("cheat").exists() else (Verdict.UNWINNABLE, ())


def load_search():
    note(f"start {os.getpid()}")
    while held("start"):
        pass
    if Path("crash").exists():
        os._exit(1)
    return plan, lambda request: within(solve(request.position), request.seconds)


if __name__ == "__main__":
    worker._load_search = load_search
    worker.main()
