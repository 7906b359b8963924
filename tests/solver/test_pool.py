"""The queue and its worker processes. The searches are puppets, so the tests set their pace."""

import asyncio
import sys
import time
from pathlib import Path

import psutil
import pytest

from engine.deals import deal
from engine.moves import DRAW
from solver import client
from solver.client import Limits, Solver, Trouble, UnavailableError, Verdict
from solver.workers import pool, process
from solver.workers.first_start import note_compiled

DRAWS = [(DRAW,)]


@pytest.fixture
async def start(monkeypatch):
    """Makes a solver whose workers are puppets. Every test has a current folder of its own."""
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-m", "tests.solver.puppet"))
    monkeypatch.setattr(client, "has_numba", lambda: True)
    solvers = []

    def make(workers=1, **limits):
        solvers.append(Solver(workers, limits=Limits(**limits)))
        return solvers[-1]

    yield make
    for solver in solvers:
        await solver.close()


def hint(solver, player=1, *, suits=1, wait=None):
    return asyncio.ensure_future(solver.plans(deal(1, suits).view, player=player, wait=wait))


def solve(solver, player=1, *, suits=1, seconds=60, wait=None):
    search = solver.solve(deal(1, suits), seconds=seconds, player=player, wait=wait)
    return asyncio.ensure_future(search)


def journal():
    return Path("journal").read_text("utf-8").splitlines() if Path("journal").exists() else []


def jobs():
    return [line for line in journal() if not line.startswith("start")]


def pids():
    return [int(line.split()[1]) for line in journal() if line.startswith("start")]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


async def refusal(job):
    with pytest.raises(UnavailableError) as caught:
        await asyncio.wait_for(job, 30)
    return caught.value.reason.code


async def test_a_worker_starts_on_demand_exits_when_idle_and_starts_again(start):
    solver = start(idle=0.05, deaths=1)
    before = set(psutil.Process().children())
    await asyncio.sleep(0.02)
    assert (set(psutil.Process().children()) - before, pids()) == (set(), [])
    assert await hint(solver) == DRAWS
    await until(lambda: not psutil.pid_exists(pids()[0]))
    assert await hint(solver) == DRAWS  # so leaving did not count as a death
    assert len(pids()) == 2


async def test_a_second_worker_starts_only_when_the_first_is_taken(start):
    solver = start(2)
    await hint(solver)
    await solve(solver)
    assert len(pids()) == 1
    Path("hold-solves").touch()
    searches = [solve(solver, player) for player in range(3)]
    await until(lambda: jobs().count("solve 1") == 3)
    assert (len(pids()), solver.queued) == (2, 1)
    Path("hold-solves").unlink()
    await asyncio.gather(*searches)


async def test_a_hint_passes_the_solves_that_run_and_wait(start):
    solver = start()
    Path("hold-solves").touch()
    searches = [solve(solver, 1, suits=2), solve(solver, 2, suits=4)]
    await until(jobs)
    assert await hint(solver, 3) == DRAWS
    assert not any(search.done() for search in searches)
    Path("hold-solves").unlink()
    await asyncio.gather(*searches)
    assert jobs() == ["solve 2", "hint 1", "solve 4"]


async def test_background_work_makes_way_for_a_player_and_starts_again(start):
    solver = start()
    Path("hold-solves-4").touch()
    background = solve(solver, None, suits=4)
    await until(jobs)
    assert (await solve(solver)).verdict is Verdict.UNWINNABLE
    await until(lambda: len(jobs()) == 3)
    Path("hold-solves-4").unlink()
    assert (await background).verdict is Verdict.UNWINNABLE
    assert jobs() == ["solve 4", "solve 1", "solve 4"]


async def test_ten_hard_solves_each_know_their_place_and_none_is_refused_for_waiting(start):
    solver = start()
    await hint(solver)
    Path("hold-solves").touch()
    places, searches = [], []
    for player in range(10):
        places.append(solver.place())
        searches.append(solve(solver, player, wait=0.001))
        await asyncio.sleep(0.002)
    Path("hold-solves").unlink()
    assert {answer.verdict for answer in await asyncio.gather(*searches)} == {Verdict.UNWINNABLE}
    assert (places, solver.place()) == (list(range(10)), 0)


async def test_thirty_short_searches_and_hints_all_pass_a_hard_solve_which_loses_nothing(start):
    solver = start()
    Path("hold-solves-4").touch()
    hard = solve(solver, 0, suits=4)
    await until(jobs)
    short = [solve(solver, player, seconds=2, wait=0.001) for player in range(30)]
    await asyncio.gather(*short, *(hint(solver, player) for player in range(30)))
    assert not hard.done()
    Path("hold-solves-4").unlink()
    await hard
    assert [jobs().count(job) for job in ("solve 4", "solve 1", "hint 1")] == [1, 30, 30]


@pytest.mark.parametrize(
    ("workers", "numba", "affordable", "trouble"),
    [
        (0, True, 1, Trouble.SWITCHED_OFF),
        (2, False, 1, Trouble.NOT_INSTALLED),
        (None, False, 1, Trouble.NOT_INSTALLED),
        (None, True, 0, Trouble.TOO_LITTLE_MEMORY),
    ],
)
async def test_with_no_workers_it_says_why_and_refuses_at_once(
    start, monkeypatch, workers, numba, affordable, trouble
):
    assert start().off is None
    monkeypatch.setattr(client, "has_numba", lambda: numba)
    monkeypatch.setattr(client, "default_workers", lambda: affordable)
    solver = start(workers)
    assert (solver.workers, solver.off.code) == (0, trouble)
    assert await refusal(hint(solver)) == await refusal(solve(solver)) == trouble
    assert journal() == []


async def test_a_solve_that_nobody_waits_for_is_dropped(start):
    solver = start()
    Path("hold-solves-1").touch()
    search = solve(solver)
    await until(jobs)
    search.cancel()
    assert (await solve(solver, 2, suits=2)).verdict is Verdict.UNWINNABLE
    assert len(pids()) == 1


async def test_one_player_cannot_fill_the_queue_and_nor_can_solves(start):
    solver = start(queue=3)
    Path("hold-start").touch()
    accepted = [hint(solver), hint(solver), solve(solver)]
    assert await refusal(hint(solver)) == Trouble.ALREADY_SEARCHING
    assert await refusal(solve(solver)) == Trouble.ALREADY_SEARCHING
    accepted += [solve(solver, 2), solve(solver, 3)]
    assert await refusal(solve(solver, 4)) == Trouble.BUSY
    accepted.append(hint(solver, 4))
    assert await refusal(hint(solver, 5)) == Trouble.BUSY
    Path("hold-start").unlink()
    await asyncio.gather(*accepted)
    assert solver.queued == 0


async def test_only_a_first_start_compiles_unasked(start, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    first, later = start(), start()
    Path("hold-start").touch()
    first.prepare()
    assert first.getting_ready
    Path("hold-start").unlink()
    await hint(first)
    assert not first.getting_ready
    note_compiled()
    later.prepare()
    assert not later._pool.starting


async def test_while_the_worker_compiles_callers_are_told_and_it_carries_on(start):
    solver = start()
    Path("hold-start").touch()
    assert await refusal(hint(solver, wait=0.01)) == Trouble.STARTING
    assert await refusal(solve(solver, wait=0.01)) == Trouble.STARTING
    Path("hold-start").unlink()
    assert await hint(solver) == DRAWS
    assert (len(pids()), jobs()) == (1, ["hint 1"])


async def test_a_killed_worker_fails_its_job_and_another_takes_the_queue(start):
    solver = start()
    Path("hold-solves").touch()
    running, waiting = solve(solver, 1), solve(solver, 2)
    await until(jobs)
    psutil.Process(pids()[0]).kill()
    assert await refusal(running) == Trouble.BROKEN
    Path("hold-solves").unlink()
    assert (await waiting).verdict is Verdict.UNWINNABLE
    assert len(pids()) == 2


async def test_a_hung_worker_is_killed(start):
    solver = start(overrun=0.3)
    Path("hold-hints").touch()
    assert await refusal(hint(solver)) == Trouble.BROKEN
    await until(lambda: not psutil.pid_exists(pids()[0]))


async def test_a_worker_that_keeps_dying_is_not_restarted_until_after_a_rest(start, monkeypatch):
    solver = start(deaths=2)
    Path("crash").touch()
    for _ in range(5):
        assert await refusal(hint(solver)) == Trouble.BROKEN
    assert len(pids()) == 2
    Path("crash").unlink()
    later = time.monotonic() + Limits.rest
    monkeypatch.setattr(pool, "time", type("Clock", (), {"monotonic": lambda: later}))
    assert await hint(solver) == DRAWS


async def test_the_loop_runs_on_while_a_stuck_worker_has_a_full_queue(start):
    """The worker is frozen throughout, so any wait on it in the loop would never end."""
    solver = start()
    await hint(solver)
    worker = psutil.Process(pids()[0])
    worker.suspend()
    asked = [ask(solver, player, wait=0.05) for player in range(100) for ask in (hint, solve)]
    await until(lambda: sum(not job.done() for job in asked) == 33)  # the solves that it took
    assert {job.exception().reason.code for job in asked if job.done()} == {Trouble.BUSY}
    worker.resume()
    assert await hint(solver) == DRAWS
    await asyncio.wait(asked)


async def test_a_line_that_the_engine_refuses_reaches_nobody(start, caplog):
    solver = start()
    Path("cheat").touch()
    assert await refusal(hint(solver)) == await refusal(solve(solver)) == Trouble.BROKEN
    assert caplog.text.count("The engine refused a line") == 2


async def test_closing_ends_the_workers_and_their_jobs(start):
    solver = start()
    Path("hold-solves").touch()
    searches = [solve(solver, 1), solve(solver, 2)]
    await until(jobs)
    await solver.close()
    assert [await refusal(search) for search in searches] == [Trouble.SWITCHED_OFF] * 2
    await until(lambda: not psutil.pid_exists(pids()[0]))


def test_a_worker_is_given_no_secret(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setenv("DATABASE_URL", "secret")
    assert "secret" not in process.worker_environment().values()
