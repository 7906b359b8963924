"""Deal numbers: random ones, and a small pool of those with a proven win."""

import asyncio
import logging
import secrets
from contextlib import suppress

from bot.games.store import Store
from bot.storage.errors import StorageError
from bot.storage.interface import Lock
from bot.storage.queries import deal_pool
from bot.storage.queries.deal_pool import DealKind
from engine.cards import MODES
from engine.deals import LAST_DEAL, deal
from engine.grades import Grade
from solver.client import SHORT_SECONDS, Solver, UnavailableError, Verdict

log = logging.getLogger(__name__)

FIRST_SECRET = 10**19
_LAST_ORDINARY = 10**9 - 1
_SIZE = 2
"""Of each mode, with a shown number and again with a secret one. Of each grade there is one."""
_TRIES, _GRADED_TRIES = 3, 30
"""About one deal in four is easy, and as many are hard."""
_KINDS = [
    DealKind(suits, secret, grade)
    for grade in (None, *Grade)
    for secret in (True, False)
    for suits in MODES
]


def random_number(*, secret: bool = False) -> int:
    first, last = (FIRST_SECRET, LAST_DEAL) if secret else (1, _LAST_ORDINARY)
    return first + secrets.randbelow(last - first + 1)


class WinnableDeals:
    def __init__(self, store: Store, solver: Solver) -> None:
        self._store, self._solver = store, solver
        self._taken = asyncio.Event()

    @property
    def getting_ready(self) -> bool:
        return self._solver.getting_ready

    async def take(
        self, suits: int, player: int, *, secret: bool = False, grade: Grade | None = None
    ) -> int | None:
        """A winnable deal from the pool or, failing that, from a short search. None if neither."""
        kind = DealKind(suits, secret, grade)
        number = await self._store.write(Lock("mode", suits), lambda db: deal_pool.take(db, kind))
        self._taken.set()
        if self.getting_ready:
            return number
        with suppress(UnavailableError):
            for _ in range(_GRADED_TRIES if grade else _TRIES):
                if not number and (found := await self._try_one([kind], player)):
                    number = found[0]
        return number

    async def keep_full(self) -> None:
        self._solver.prepare()  # a pool that is full would not set it going
        while self._solver.workers:
            self._taken.clear()
            try:
                await self.refill()
            except (UnavailableError, StorageError) as error:
                log.info("The pool of winnable deals will be refilled later: %s", error)
            # Never on a timer: an idle bot sends no query, so that a hosted database can sleep.
            await self._taken.wait()

    async def refill(self) -> None:
        while True:
            sizes = await deal_pool.sizes(self._store.db.slow)
            short = [kind for kind in _KINDS if sizes[kind] < (1 if kind.grade else _SIZE)]
            if not short:
                return
            first = min(short, key=lambda kind: sizes[kind])
            # A deal's grade is known only afterwards, so it goes wherever there is room.
            graded = [kind for kind in short if kind.grade and kind[:2] == first[:2]]
            if found := await self._try_one(graded if first.grade else [first], None):
                await self._add(*found)

    async def _add(self, number: int, kind: DealKind) -> None:
        await self._store.db.write(lambda db: deal_pool.add(db, number, kind), key=None)

    async def _try_one(
        self, kinds: list[DealKind], player: int | None
    ) -> tuple[int, DealKind] | None:
        """A random deal, if it is winnable and fits one of these, which differ only in grade."""
        kind = kinds[0]
        number = random_number(secret=kind.secret)
        position = deal(number, kind.suits)
        seconds, wait = (10, None) if player is None else (SHORT_SECONDS, 10)
        if kind.grade:
            grade = await self._solver.grade(position, player=player, wait=wait)
            kind = kind._replace(grade=grade)
        if kind not in kinds:
            return None
        answer = await self._solver.solve(position, seconds=seconds, player=player, wait=wait)
        return (number, kind) if answer.verdict is Verdict.WON else None
