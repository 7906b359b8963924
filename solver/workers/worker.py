"""The worker process. It answers hints at once, and between them advances its most urgent job."""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO

import psutil

from engine.view import View
from solver.compiled.cache import clear_cache
from solver.slices import Sliced
from solver.workers.first_start import note_compiled
from solver.workers.messages import (
    READY,
    JobOrder,
    JobReport,
    PlanRequest,
    Plans,
    SlicedRequest,
    Urgency,
    receive,
    send,
)

_NICENESS = 10


def main() -> None:
    # Ctrl+C reaches the whole process group; the parent decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()
    # Keep the real output for messages, so that a stray print cannot garble them.
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    plan, begin = _load_search()
    orders: queue.SimpleQueue[JobOrder] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, orders), daemon=True).start()
    with suppress(BrokenPipeError):
        send(reports, READY)
        _serve(orders, reports, plan, begin)
    os._exit(0)


def _serve(
    orders: "queue.SimpleQueue[JobOrder]",
    reports: IO[bytes],
    plan: Callable[[View], Plans],
    begin: Callable[[SlicedRequest], Sliced[object]],
) -> None:
    running: dict[tuple[Urgency, int], Sliced[object]] = {}
    while True:
        if running and orders.empty():
            urgency, job = min(running)
            try:
                next(running[urgency, job])
            except StopIteration as stop:
                del running[urgency, job]
                send(reports, JobReport(job, stop.value))
            continue
        order = orders.get()
        if order.request is None:
            running.pop((order.urgency, order.job), None)
        elif isinstance(order.request, PlanRequest):
            send(reports, JobReport(order.job, plan(order.request.view)))
        else:
            running[order.urgency, order.job] = begin(order.request)


def _listen(pipe: IO[bytes], orders: "queue.SimpleQueue[JobOrder]") -> None:
    while isinstance(order := receive(pipe), JobOrder):
        orders.put(order)
    os._exit(0)


def _watch_parent() -> None:
    """Exit if the parent dies, even in the middle of compiling."""
    with suppress(psutil.Error):
        parent = psutil.Process(int(sys.argv[1]))
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(0)


def _load_search() -> tuple[Callable[[View], Plans], Callable[[SlicedRequest], Sliced[object]]]:
    threading.Thread(target=_watch_parent, daemon=True).start()
    from solver.hints.odds import Judge
    from solver.hints.plans import Planner
    from solver.workers.jobs import begin, warm_up

    try:
        warm_up()
    except Exception:  # A damaged cache file can raise nearly anything.
        clear_cache()
        warm_up()
    note_compiled()
    return Planner().plans, partial(begin, Judge())


def _lower_priority() -> None:
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(_NICENESS)


if __name__ == "__main__":
    main()
