"""One player's work is paid for by that player, wherever it is done."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from bot.games import limits
from bot.games.limits import ACTIONS_AT_ONCE, LONGEST_WAIT, Pace
from bot.games.store import Store
from bot.storage.interface import Lock
from tests.samples import refused

ANN, BOB = 1, 2
ROWS = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120000)
    SELECT i FROM n"""


@pytest.fixture
def waits(monkeypatch, clock):
    """What players were made to wait. It passes on the test's clock alone."""
    waited = []

    async def sleep(seconds):
        waited.append(seconds)
        clock.seconds += seconds

    monkeypatch.setattr(limits, "asyncio", SimpleNamespace(sleep=sleep, timeout=asyncio.timeout))
    monkeypatch.setattr(limits, "DEBT_IN_COMPANY", 1)
    return waited


@pytest.fixture
async def pace(clock, waits):
    """Bob is playing too."""
    pace = Pace(clock)
    await pace.run(BOB, nothing)
    return pace


async def nothing():
    pass


def compute():
    time.sleep(0.25)


async def computing(_=None):
    compute()


async def failing(_):
    compute()
    raise LookupError


WORK = {
    "on the loop": computing,
    "in a thread": lambda _: asyncio.to_thread(compute),
    "in a write": lambda store: store.write(Lock("player", ANN), computing),
    "in a quick query": lambda store: store.db.quick.fetch(ROWS),
    "in a slow query": lambda store: store.db.slow.fetch(ROWS),
    "and then fails": failing,
}


@pytest.mark.parametrize("where", WORK)
async def test_after_heavy_work_its_player_waits_and_nobody_else(pace, waits, database, where):
    store = Store(database, time.time)
    await asyncio.gather(pace.run(ANN, lambda: WORK[where](store)), return_exceptions=True)
    await pace.run(BOB, nothing)
    assert waits == []
    await pace.run(ANN, nothing)
    assert len(waits) == 1


async def test_waiting_while_others_work_costs_nothing(pace, waits):
    answered = asyncio.Event()
    thinking = asyncio.create_task(pace.run(ANN, answered.wait))
    await asyncio.sleep(0)
    await pace.run(BOB, computing)
    answered.set()
    await thinking
    await pace.run(ANN, nothing)
    assert waits == []


async def test_a_player_who_is_alone_need_not_wait(pace, waits, clock):
    clock.seconds += 60
    for _ in range(3):
        await pace.run(ANN, computing)
    assert waits == []


async def test_a_player_who_awaits_each_answer_is_not_refused_for_any_work(
    pace, waits, monkeypatch
):
    monkeypatch.setattr(limits, "SHARE", 0.0001)
    for _ in range(3):
        await pace.run(ANN, computing)
    assert waits == [LONGEST_WAIT] * 2


async def test_actions_sent_together_pay_one_by_one_in_order(pace, waits):
    begun = []

    async def heavy(turn):
        begun.append(turn)
        await asyncio.to_thread(compute)

    await asyncio.gather(*(pace.run(ANN, lambda turn=turn: heavy(turn)) for turn in range(6)))
    assert begun == list(range(6))
    assert waits


async def test_those_that_wait_their_turn_do_not_make_the_bot_look_behind(pace, monkeypatch):
    monkeypatch.setattr(limits, "BEHIND", 2)
    answered = asyncio.Event()
    sent = [asyncio.create_task(pace.run(ANN, answered.wait)) for _ in range(ACTIONS_AT_ONCE)]
    await asyncio.sleep(0)
    assert not pace.behind
    with refused("too fast"):
        await pace.run(ANN, nothing)
    answered.set()
    await asyncio.gather(*sent)
    assert pace.in_flight == 0


async def test_a_time_out_reaches_a_measured_action(pace):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.01):
            await pace.run(ANN, asyncio.Event().wait)
    assert pace.in_flight == 0


async def test_strangers_requests_are_spaced_out_after_a_burst(pace, waits):
    for _ in range(3 * limits.REQUESTS_A_SECOND):
        assert await pace.let_request_in()
    assert sum(waits) == pytest.approx(2, abs=0.01)
