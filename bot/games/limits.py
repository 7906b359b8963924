"""Limits, all far above what real players do."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.games.errors import RefusedError

LINE_LENGTH = 2000
STEPS_IN_A_ROUND = 10_000
CHALLENGES_A_PLAYER = 3
CHALLENGES_A_SERVER = 20
ACTIONS_A_SECOND = 20
ACTIONS_IN_A_BURST = 400
ACTIONS_AT_ONCE = 25
BEHIND = 60
"""With more actions than this in flight, the process does without the solver."""
FAR_BEHIND = 250
"""With more than this, it defers at once. That costs a second request, so it comes last."""


class Pace:
    """Counts the actions in flight, and each player's rate."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.in_flight = 0
        self._clock = clock
        self._running: Counter[int] = Counter()
        # When each player's allowance will be whole again, the least recently active first.
        self._rested_at: OrderedDict[int, float] = OrderedDict()

    @property
    def behind(self) -> bool:
        return self.in_flight > BEHIND

    @property
    def far_behind(self) -> bool:
        return self.in_flight > FAR_BEHIND

    @contextmanager
    def admit(self, player: int) -> Iterator[None]:
        now = self._clock()
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        debt = max(0.0, self._rested_at.get(player, now) - now) + 1 / ACTIONS_A_SECOND
        if debt * ACTIONS_A_SECOND > ACTIONS_IN_A_BURST or self._running[player] >= ACTIONS_AT_ONCE:
            raise RefusedError("That is too fast, so nothing was played. Wait a moment and go on.")
        self._rested_at[player] = now + debt
        self._rested_at.move_to_end(player)
        self._running[player] += 1
        self.in_flight += 1
        try:
            yield
        finally:
            self.in_flight -= 1
            self._running[player] -= 1
            if not self._running[player]:
                del self._running[player]
