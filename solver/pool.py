"""The queue of searches, and the workers that take from it."""

import asyncio
import itertools
import logging
import time
from dataclasses import dataclass, field
from enum import IntEnum

from solver.answers import Answer, UnavailableError
from solver.process import WorkerProcess
from solver.wire import Message, Order, Plan, Plans, Report, Solve

log = logging.getLogger(__name__)

SWITCHED_OFF = "The solver is switched off here."
STARTING = "The solver is still starting. Try again in a moment."
BUSY = "The solver is busy. Try again in a moment."
ALREADY_SEARCHING = "You already have a search running."
BROKEN = "The solver stopped working. Try again later."


@dataclass(frozen=True)
class Limits:
    """Times are in seconds."""

    queue: int = 32
    """Waiting jobs of each kind, so that solves never crowd out hints."""
    hints_each: int = 2
    """Hints that one player may have waiting or running. A player has one solve at most."""
    idle: float = 300
    start: float = 300
    overrun: float = 60
    """How long past its time a job may run before its worker counts as hung."""
    deaths: int = 3
    rest: float = 600
    """After `deaths` within this time, no worker starts until the first is this long ago."""


class Kind(IntEnum):
    """In order of priority."""

    HINT = 0
    SOLVE = 1
    BACKGROUND = 2


@dataclass(eq=False)
class _Job:
    request: Plan | Solve
    player: int | None
    kind: Kind
    result: "asyncio.Future[Plans | Answer]"
    number: int = 0
    """New each time that it is sent, so a report on an earlier try is not taken for it."""
    patience: asyncio.TimerHandle | None = None
    watchdog: asyncio.TimerHandle | None = None

    def fail(self, reason: str) -> None:
        if not self.result.done():
            self.result.set_exception(UnavailableError(reason))


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess = field(init=False)
    ready: bool = False
    hint: _Job | None = None
    solve: _Job | None = None
    timer: asyncio.TimerHandle | None = None
    """Limits its start, and after that its idleness."""

    @property
    def jobs(self) -> list[_Job]:
        return [job for job in (self.hint, self.solve) if job]


class Pool:
    """Each worker holds at most one hint and one solve, and pauses the solve for the hint."""

    def __init__(self, size: int, limits: Limits) -> None:
        self.size = size
        self.waiting: list[_Job] = []
        self._limits = limits
        self._workers: list[_Worker] = []
        self._deaths: list[float] = []
        self._numbers = itertools.count(1)
        self._closed = False

    async def run(
        self, request: Plan | Solve, player: int | None, wait: float | None
    ) -> Plans | Answer:
        """`wait` limits the time until a hint is answered, or until a solve starts."""
        loop = asyncio.get_running_loop()
        solve = Kind.BACKGROUND if player is None else Kind.SOLVE
        kind = Kind.HINT if isinstance(request, Plan) else solve
        job = _Job(request, player, kind, loop.create_future())
        self._check_room(job)
        self.waiting.append(job)
        if wait is not None:
            job.patience = loop.call_later(wait, self._give_up, job)
        try:
            self._dispatch()
            return await job.result
        finally:
            self._drop(job)

    async def close(self) -> None:
        self._closed = True
        workers = list(self._workers)
        for job in self.waiting:
            job.fail(SWITCHED_OFF)
        for worker in workers:
            self._retire(worker, SWITCHED_OFF)
        await asyncio.gather(*(asyncio.to_thread(w.process.wait, 1) for w in workers))

    def _check_room(self, new: _Job) -> None:
        if self._closed or not self.size:
            raise UnavailableError(SWITCHED_OFF)
        running = [job for worker in self._workers for job in worker.jobs]
        own = sum(
            (job.kind, job.player) == (new.kind, new.player) and not job.result.done()
            for job in (*self.waiting, *running)
        )
        if own >= {Kind.HINT: self._limits.hints_each, Kind.SOLVE: 1}.get(new.kind, own + 1):
            raise UnavailableError(ALREADY_SEARCHING)
        if sum(job.kind is new.kind for job in self.waiting) >= self._limits.queue:
            raise UnavailableError(BUSY)

    def _give_up(self, job: _Job) -> None:
        job.fail(BUSY if any(worker.ready for worker in self._workers) else STARTING)

    def _drop(self, job: _Job) -> None:
        """Forget a job whose caller has an answer, or no longer wants one."""
        if job.patience:
            job.patience.cancel()
        if job in self.waiting:
            self.waiting.remove(job)
        # A hint cannot be interrupted, so it keeps its place until the worker reports.
        for worker in self._workers:
            if worker.solve is job:
                self._interrupt(worker, job)
        self._dispatch()

    def _interrupt(self, worker: _Worker, job: _Job) -> None:
        worker.process.send(Order(job.number, None))
        self._release(worker, job)

    def _release(self, worker: _Worker, job: _Job) -> None:
        if job.watchdog:
            job.watchdog.cancel()
        if worker.hint is job:
            worker.hint = None
        else:
            worker.solve = None

    def _dispatch(self) -> None:
        if self._closed:
            return
        self.waiting = [job for job in self.waiting if not job.result.done()]
        for job in sorted(self.waiting, key=lambda job: job.kind):
            if worker := self._place_for(job):
                self._assign(worker, job)
        if self.waiting:
            self._grow()
        for worker in self._workers:
            if worker.ready and not worker.jobs and not worker.timer:
                worker.timer = asyncio.get_running_loop().call_later(
                    self._limits.idle, self._retire, worker, BUSY
                )

    def _place_for(self, job: _Job) -> _Worker | None:
        ready = [worker for worker in self._workers if worker.ready]
        if job.kind is Kind.HINT:
            free = [worker for worker in ready if not worker.hint]
        else:
            free = [w for w in ready if not w.solve or w.solve.kind > job.kind]
        return min(free, key=lambda worker: (bool(worker.solve), bool(worker.hint)), default=None)

    def _assign(self, worker: _Worker, job: _Job) -> None:
        self.waiting.remove(job)
        if worker.timer:
            worker.timer.cancel()
            worker.timer = None
        allowed = self._limits.overrun
        if isinstance(job.request, Solve):
            if background := worker.solve:
                self._interrupt(worker, background)
                self.waiting.insert(0, background)
            if job.patience:
                job.patience.cancel()
            worker.solve = job
            allowed += job.request.seconds
        else:
            worker.hint = job
        job.number = next(self._numbers)
        job.watchdog = asyncio.get_running_loop().call_later(allowed, self._overran, worker, job)
        worker.process.send(Order(job.number, job.request))

    def _overran(self, worker: _Worker, job: _Job) -> None:
        if job.kind is not Kind.HINT and worker.hint:
            # A stream of hints has starved the solve. They show that the worker is alive.
            job.fail(BUSY)
        else:
            self._lose(worker)

    def _grow(self) -> None:
        # One starts at a time, so that only the first has to compile.
        if len(self._workers) == self.size or not all(w.ready for w in self._workers):
            return
        self._deaths = [at for at in self._deaths if time.monotonic() - at < self._limits.rest]
        if len(self._deaths) < self._limits.deaths:
            worker = _Worker()
            try:
                worker.process = WorkerProcess(lambda message: self._hear(worker, message))
            except OSError:
                log.exception("Could not start a search worker")
                self._deaths.append(time.monotonic())
            else:
                loop = asyncio.get_running_loop()
                worker.timer = loop.call_later(self._limits.start, self._lose, worker)
                self._workers.append(worker)
        if not self._workers:
            for job in self.waiting:
                job.fail(BROKEN)

    def _hear(self, worker: _Worker, message: Message | None) -> None:
        if worker not in self._workers:
            return
        if message is None:
            self._lose(worker)
            return
        if isinstance(message, Report):
            for job in worker.jobs:
                if job.number == message.job:
                    self._release(worker, job)
                    if not job.result.done():
                        job.result.set_result(message.result)
        elif worker.timer:
            worker.timer.cancel()
            worker.ready, worker.timer = True, None
        self._dispatch()

    def _lose(self, worker: _Worker) -> None:
        log.warning("A search worker died or hung")
        self._deaths.append(time.monotonic())
        self._retire(worker, BROKEN)
        self._dispatch()

    def _retire(self, worker: _Worker, reason: str) -> None:
        self._workers.remove(worker)
        if worker.timer:
            worker.timer.cancel()
        for job in worker.jobs:
            self._release(worker, job)
            job.fail(reason)
        worker.process.kill()
