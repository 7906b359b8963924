import asyncio
import itertools

import pytest

from bot.games.service import Games
from engine.grades import Grade
from solver.client import Answer, Critique, Trouble, Turnback, UnavailableError, Verdict


class Clock:
    seconds = 1_800_000_000.0

    def __call__(self):
        return self.seconds


class ScriptedSolver:
    """Answers from what a test tells it, and can be kept thinking."""

    workers, off, getting_ready = 1, None, False

    def __init__(self):
        self.planned, self.lines, self.asked = {}, {}, 0
        self.thinking, self.may_answer = asyncio.Event(), asyncio.Event()
        self.may_answer.set()
        self.broken, self.rated = False, {}
        self.mistakes, self.graded, self._grades = (), {}, itertools.cycle(Grade)

    async def plans(self, view, **_):
        await self._think()
        return self.planned.get(view, [])

    async def solve(self, position, **_):
        await self._think()
        line = self.lines.get(position)
        return Answer(Verdict.WON if line else Verdict.UNKNOWN, line or (), 0.0)

    async def rewind(self, earlier, *, lost, **_):
        await self._think()
        steps = next((i for i, position in enumerate(earlier) if position in self.lines), None)
        return Turnback(steps, proven=lost and steps == 1)

    async def review(self, start, line, **_):
        await self._think()
        return Critique(((0, 0.5), (len(line), 0.02)), self.mistakes)

    async def rate(self, view, plays, **_):
        await self._think()
        return self.rated.get(" ".join(map(str, plays)), 0.2)

    async def grade(self, start, **_):
        await self._think()
        return self.graded.setdefault(start, next(self._grades))

    def prepare(self):
        pass

    def place(self):
        return 0

    def knows(self, won):
        """Learn a won round: the way home from each position in it."""
        position, plays = won.position, ()
        for step in reversed(won.history):
            position, plays = position.revert(step), (step.play, *plays)
            self.lines[position] = plays

    async def _think(self):
        self.asked += 1
        self.thinking.set()
        await self.may_answer.wait()
        if self.broken:
            raise UnavailableError(Trouble.BUSY)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def solver():
    return ScriptedSolver()


@pytest.fixture
def games(database, solver, clock):
    return Games(database, solver, clock)


@pytest.fixture
def deal_one(monkeypatch):
    """The bot always picks deal 1, whose winning lines are known."""
    monkeypatch.setattr("bot.games.round.dealing.random_number", lambda **_: 1)
