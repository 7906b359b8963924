"""The worker process. It answers hints first, and between them advances one solve."""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

import psutil

from engine.moves import Play
from engine.position import Position
from engine.view import View
from solver.answers import Answer, Verdict
from solver.cache import clear_cache
from solver.wire import READY, Order, Plan, Plans, Report, Solve, receive, send

Steps = Generator[None, None, tuple[Verdict, tuple[Play, ...]]]
_NICENESS = 10


@dataclass
class _Solving:
    job: int
    steps: Steps
    seconds: float
    spent: float = 0.0

    def advance(self) -> Answer | None:
        """Search for a moment. Time spent on hints in between is not counted."""
        start = time.perf_counter()
        try:
            next(self.steps)
        except StopIteration as stop:
            verdict, line = stop.value
            return Answer(verdict, line, self.spent + time.perf_counter() - start)
        self.spent += time.perf_counter() - start
        return Answer(Verdict.UNKNOWN, (), self.spent) if self.spent >= self.seconds else None


def main() -> None:
    # Ctrl+C reaches the whole process group; the parent decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()
    # Keep the real output for messages, so that a stray print cannot garble them.
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    plan, solve = _load_search()
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, orders), daemon=True).start()
    with suppress(BrokenPipeError):
        send(reports, READY)
        _serve(orders, reports, plan, solve)
    os._exit(0)


def _serve(
    orders: "queue.SimpleQueue[Order]",
    reports: IO[bytes],
    plan: Callable[[View], Plans],
    solve: Callable[[Position], Steps],
) -> None:
    solving: _Solving | None = None
    while True:
        if solving and orders.empty():
            if answer := solving.advance():
                send(reports, Report(solving.job, answer))
                solving = None
            continue
        order = orders.get()
        match order.request:
            case Plan(view):
                send(reports, Report(order.job, plan(view)))
            case Solve(position, seconds):
                solving = _Solving(order.job, solve(position), seconds)
            case None if solving and solving.job == order.job:
                solving = None


def _listen(pipe: IO[bytes], orders: "queue.SimpleQueue[Order]") -> None:
    while isinstance(order := receive(pipe), Order):
        orders.put(order)
    os._exit(0)


def _watch_parent() -> None:
    """Exit if the parent dies, even in the middle of compiling."""
    with suppress(psutil.Error):
        parent = psutil.Process(int(sys.argv[1]))
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(0)


def _load_search() -> tuple[Callable[[View], Plans], Callable[[Position], Steps]]:
    threading.Thread(target=_watch_parent, daemon=True).start()
    from solver.search.planning import Planner
    from solver.search.solving import solve
    from solver.search.warming import warm_up

    try:
        warm_up()
    except Exception:  # A damaged cache file can raise nearly anything.
        clear_cache()
        warm_up()
    return Planner().plans, solve


def _lower_priority() -> None:
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(_NICENESS)


if __name__ == "__main__":
    main()
