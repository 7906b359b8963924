"""The queue of searches, and the workers that take from it."""

import asyncio
import itertools
import logging
import time
from dataclasses import dataclass, field

from solver.answers import Trouble, UnavailableError
from solver.workers.messages import (
    JobOrder,
    JobReport,
    PipeMessage,
    PlanRequest,
    SlicedRequest,
    Urgency,
)
from solver.workers.process import WorkerProcess

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    """Times are in seconds."""

    queue: int = 32
    """Waiting jobs of each urgency, so that solves never crowd out hints."""
    each: int = 2
    """Hints, or short jobs, that one player may have at a time. Of long jobs, one."""
    idle: float = 300
    start: float = 300
    overrun: float = 60
    """How long past its time a job may run before its worker counts as hung."""
    deaths: int = 3
    rest: float = 600
    """After `deaths` within this time, no worker starts until the first is this long ago."""


@dataclass(eq=False)
class _Job:
    request: PlanRequest | SlicedRequest
    player: int | None
    urgency: Urgency
    result: "asyncio.Future[object]"
    number: int = 0
    """New each time that it is sent, so a report on an earlier try is not taken for it."""
    patience: asyncio.TimerHandle | None = None

    @property
    def slot(self) -> Urgency:
        """Background work shares the long jobs' slot, since each search holds memory."""
        return min(self.urgency, Urgency.LONG)

    def fail(self, trouble: Trouble) -> None:
        if not self.result.done():
            self.result.set_exception(UnavailableError(trouble))


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess = field(init=False)
    ready: bool = False
    jobs: dict[Urgency, _Job] = field(default_factory=dict)
    watched: int | None = None
    """The number of the job that it is at work on, or 0 if it is idle."""
    timer: asyncio.TimerHandle | None = None
    """Limits its start, and after that its idleness or the job that it is at work on."""


class WorkerPool:
    """A worker holds a hint, a short job and a long one at most, and pauses the less urgent."""

    def __init__(self, size: int, limits: Limits) -> None:
        self.size = size
        self.waiting: list[_Job] = []
        self._limits = limits
        self._workers: list[_Worker] = []
        self._deaths: list[float] = []
        self._numbers = itertools.count(1)
        self._closed = False

    async def run(
        self,
        request: PlanRequest | SlicedRequest,
        urgency: Urgency,
        player: int | None,
        wait: float | None,
    ) -> object:
        """`wait` limits the time until a hint is answered. Other jobs: until a worker is up."""
        loop = asyncio.get_running_loop()
        job = _Job(request, player, urgency, loop.create_future())
        self._check_room(job)
        self.waiting.append(job)
        if wait is not None:
            job.patience = loop.call_later(wait, self._give_up, job)
        try:
            self._dispatch()
            return await job.result
        finally:
            self._drop(job)

    def start_one(self) -> None:
        """Start a worker with no job for it yet, unless there is one."""
        if not self._workers:
            self._grow()

    @property
    def starting(self) -> bool:
        """Whether there is a worker, but none that is ready."""
        return bool(self._workers) and not any(worker.ready for worker in self._workers)

    def count(self, urgency: Urgency) -> int:
        """Such jobs, waiting or running."""
        return sum(job.urgency is urgency for job in self._open_jobs())

    async def close(self) -> None:
        self._closed = True
        workers = list(self._workers)
        for job in self.waiting:
            job.fail(Trouble.SWITCHED_OFF)
        for worker in workers:
            self._retire(worker, Trouble.SWITCHED_OFF)
        await asyncio.gather(*(asyncio.to_thread(w.process.wait, 1) for w in workers))

    def _open_jobs(self) -> list[_Job]:
        running = [job for worker in self._workers for job in worker.jobs.values()]
        return [job for job in (*self.waiting, *running) if not job.result.done()]

    def _check_room(self, new: _Job) -> None:
        if self._closed:
            raise UnavailableError(Trouble.SWITCHED_OFF)
        if new.urgency is not Urgency.BACKGROUND:
            alike = [job for job in self._open_jobs() if job.urgency is new.urgency]
            most = 1 if new.urgency is Urgency.LONG else self._limits.each
            if sum(job.player == new.player for job in alike) >= most:
                raise UnavailableError(Trouble.ALREADY_SEARCHING)
        if sum(job.urgency is new.urgency for job in self.waiting) >= self._limits.queue:
            raise UnavailableError(Trouble.BUSY)

    def _give_up(self, job: _Job) -> None:
        if not any(worker.ready for worker in self._workers):
            job.fail(Trouble.STARTING)
        elif job.urgency is Urgency.HINT:
            job.fail(Trouble.BUSY)

    def _drop(self, job: _Job) -> None:
        """Forget a job whose caller has an answer, or no longer wants one."""
        if job.patience:
            job.patience.cancel()
        if job in self.waiting:
            self.waiting.remove(job)
        # A hint cannot be interrupted, so it keeps its place until the worker reports.
        for worker in self._workers:
            if job.urgency is not Urgency.HINT and worker.jobs.get(job.slot) is job:
                self._interrupt(worker, job)
        self._dispatch()

    def _interrupt(self, worker: _Worker, job: _Job) -> None:
        worker.process.send(JobOrder(job.number, job.urgency, None))
        del worker.jobs[job.slot]

    def _dispatch(self) -> None:
        if self._closed:
            return
        self.waiting = [job for job in self.waiting if not job.result.done()]
        for job in sorted(self.waiting, key=lambda job: job.urgency):
            if worker := self._place_for(job):
                self._assign(worker, job)
        if self.waiting:
            self._grow()
        for worker in self._workers:
            if worker.ready:
                self._watch(worker)

    def _place_for(self, job: _Job) -> _Worker | None:
        free = [
            worker
            for worker in self._workers
            if worker.ready
            and (job.slot not in worker.jobs or worker.jobs[job.slot].urgency > job.urgency)
        ]
        return min(free, key=lambda worker: len(worker.jobs), default=None)

    def _assign(self, worker: _Worker, job: _Job) -> None:
        self.waiting.remove(job)
        if background := worker.jobs.get(job.slot):
            self._interrupt(worker, background)
            self.waiting.insert(0, background)
        worker.jobs[job.slot] = job
        job.number = next(self._numbers)
        worker.process.send(JobOrder(job.number, job.urgency, job.request))

    def _watch(self, worker: _Worker) -> None:
        """Time only the job that is being worked on: one that is paused cannot be late."""
        job = worker.jobs[min(worker.jobs)] if worker.jobs else None
        number = job.number if job else 0
        if worker.watched == number:
            return
        worker.watched = number
        if worker.timer:
            worker.timer.cancel()
        later = asyncio.get_running_loop().call_later
        if job:
            allowed = self._limits.overrun + getattr(job.request, "seconds", 0)
            worker.timer = later(allowed, self._lose, worker)
        else:
            worker.timer = later(self._limits.idle, self._retire, worker, Trouble.BUSY)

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
                job.fail(Trouble.BROKEN)

    def _hear(self, worker: _Worker, message: PipeMessage | None) -> None:
        if worker not in self._workers:
            return
        if message is None:
            self._lose(worker)
            return
        worker.ready = True
        for job in list(worker.jobs.values()):
            if isinstance(message, JobReport) and job.number == message.job:
                del worker.jobs[job.slot]
                if not job.result.done():
                    job.result.set_result(message.result)
        self._dispatch()

    def _lose(self, worker: _Worker) -> None:
        log.warning("A search worker died or hung")
        self._deaths.append(time.monotonic())
        self._retire(worker, Trouble.BROKEN)
        self._dispatch()

    def _retire(self, worker: _Worker, trouble: Trouble) -> None:
        self._workers.remove(worker)
        if worker.timer:
            worker.timer.cancel()
        for job in worker.jobs.values():
            job.fail(trouble)
        worker.process.kill()
