"""Limits, all far above what real players do."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.metering import Meter

T = TypeVar("T")

LINE_LENGTH = 2000
STEPS_IN_A_ROUND = 10_000
"""From its deal to its position. Steps that were undone do not count."""
LOG_ENTRIES = 100_000
"""All that was ever played, undone or redone in one round."""
CHALLENGES_A_PLAYER = 3
CHALLENGES_A_SERVER = 20
POST_LEASE_MS = 60_000
"""How long a process has to send or edit a post before another may take it over."""
POST_LAG_MS = 10_000
"""How long a challenge's post gathers results before it is edited."""
ACTIONS_A_SECOND = 20
ACTIONS_IN_A_BURST = 400
ACTIONS_AT_ONCE = 25
"""Of one player, running or waiting for their turn."""
_ENTRIES_AN_ACTION = 5

SHARE = 0.2
"""Of the bot's time, for one player. So each second of work puts them five seconds in debt."""
DEBT_IN_COMPANY = 1.0
"""With more seconds of debt than this, a player's next action waits."""
DEBT_ALONE = 30.0
"""The same, while nobody else is playing."""
LONGEST_WAIT = 10.0
_COMPANY_SECONDS = 10.0
_SIDE_BY_SIDE = 2
_OVERTAKE_SECONDS = 0.25
_WORK_OF_A_REFUSAL = 0.001

REFUSALS_IN_A_BURST = 100
"""A player who ignores more than this many refusals is flooding."""
SHUT_OUT_SECONDS = 30
REQUESTS_A_SECOND = 300
"""To the web server, from everyone together: behind a proxy, strangers cannot be told apart."""
_LONGEST_QUEUE_SECONDS = 5.0

BEHIND = 60
"""With more actions than this running, the process does without the solver."""
FAR_BEHIND = 250
"""With more than this, it defers at once. That costs a second request, so it comes last."""


class _Debts:
    """Seconds that each player owes. They run down with the clock, and are then forgotten."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._paid_at: OrderedDict[int, float] = OrderedDict()

    def of(self, player: int) -> float:
        return max(0.0, self._paid_at[player] - self._clock()) if player in self._paid_at else 0.0

    def add(self, player: int, seconds: float) -> None:
        now, paid_at = self._clock(), self._paid_at
        while paid_at and next(iter(paid_at.values())) <= now:
            paid_at.popitem(last=False)
        paid_at[player] = max(paid_at.pop(player, now), now) + seconds

    def any_but(self, player: int) -> bool:
        """Whether the other player who was charged last still owes anything."""
        return next((self.of(one) > 0 for one in reversed(self._paid_at) if one != player), False)


@dataclass
class _Queue:
    """One player's actions, which start in the order in which they came."""

    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    one_ended: asyncio.Event = field(default_factory=asyncio.Event)
    running: int = 0


class Pace:
    """
    Keeps one player's load off the others. Whatever a player asks for goes through `run`.

    Heavy work is paid for by waiting, so a player who waits for each answer is not refused for it.
    Only too many actions are refused: too many in a burst, or too many at once.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.in_flight = 0
        self._admitted: Counter[int] = Counter()
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()
        self._actions, self._work, self._present = _Debts(clock), _Debts(clock), _Debts(clock)
        self._refusals, self._shut_out, self._requests = _Debts(clock), _Debts(clock), _Debts(clock)

    @property
    def behind(self) -> bool:
        return self.in_flight > BEHIND

    @property
    def far_behind(self) -> bool:
        return self.in_flight > FAR_BEHIND

    async def run(
        self, player: int, action: Callable[[], Awaitable[T]], *, at_once: bool = False
    ) -> T:
        """Run it in its turn and charge its work, even if it fails. `at_once` skips the wait."""
        with self._admit(player):
            queue = self._queues.setdefault(player, _Queue())
            if not at_once:
                await self._wait_for_turn(player, queue)
            self.in_flight += 1
            queue.running += 1
            try:
                return await Meter(partial(self._charge, player)).measure(action)
            finally:
                self.in_flight -= 1
                queue.running -= 1
                queue.one_ended.set()

    @contextmanager
    def _admit(self, player: int) -> Iterator[None]:
        """Count one action, or refuse it."""
        burst = self._actions.of(player) * ACTIONS_A_SECOND + 1
        if burst > ACTIONS_IN_A_BURST or self._admitted[player] >= ACTIONS_AT_ONCE:
            self._note_refusal(player)
            raise refused(Refusal.TOO_FAST)
        self._actions.add(player, 1 / ACTIONS_A_SECOND)
        self._present.add(player, _COMPANY_SECONDS - self._present.of(player))
        self._admitted[player] += 1
        try:
            yield
        finally:
            self._admitted[player] -= 1
            if not self._admitted[player]:
                del self._admitted[player]

    def count_logged(self, player: int, entries: int) -> None:
        """A long line stays on the disk, so it also counts as many actions."""
        if player in self._admitted:
            self._actions.add(player, entries // _ENTRIES_AN_ACTION / ACTIONS_A_SECOND)

    def floods(self, player: int) -> bool:
        """Whether they have lately gone on through refusal after refusal."""
        return self._shut_out.of(player) > 0

    async def let_request_in(self) -> bool:
        """Space out requests that come from no known player. False if too many are waiting."""
        wait = self._requests.of(0) - 1
        if wait > _LONGEST_QUEUE_SECONDS:
            return False
        self._requests.add(0, 1 / REQUESTS_A_SECOND)
        if wait > 0:
            await asyncio.sleep(wait)
        return True

    async def _wait_for_turn(self, player: int, queue: _Queue) -> None:
        async with queue.front:
            # Actions that all began together would all be under way before the first was charged.
            # But those ahead may only be waiting, as for the solver, so they can be overtaken.
            if queue.running >= _SIDE_BY_SIDE:
                queue.one_ended.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_OVERTAKE_SECONDS):
                        await queue.one_ended.wait()
            allowed = DEBT_IN_COMPANY if self._present.any_but(player) else DEBT_ALONE
            wait = self._work.of(player) - allowed
            if wait > LONGEST_WAIT:
                self._work.add(player, LONGEST_WAIT - wait)
            if wait > 0:
                await asyncio.sleep(min(wait, LONGEST_WAIT))

    def _charge(self, player: int, work: float) -> None:
        self._work.add(player, work / SHARE)

    def _note_refusal(self, player: int) -> None:
        self._charge(player, _WORK_OF_A_REFUSAL)
        if self._refusals.of(player) * ACTIONS_A_SECOND < REFUSALS_IN_A_BURST:
            self._refusals.add(player, 1 / ACTIONS_A_SECOND)
        elif not self.floods(player):
            self._shut_out.add(player, SHUT_OUT_SECONDS)
