"""The puzzles that ship: a file for each mode, a line for each puzzle. A line never moves."""

from functools import cache, lru_cache
from importlib.resources import files

from engine.puzzles import Puzzle, Task

NUMBERS = range(1, 321)


@lru_cache(maxsize=64)
def puzzle(suits: int, number: int) -> Puzzle:
    return Puzzle.from_record(_records(suits)[NUMBERS.index(number)], suits)


@cache
def contents(suits: int) -> dict[int, Task]:
    return dict(zip(NUMBERS, map(Task.from_record, _records(suits)), strict=True))


@cache
def _records(suits: int) -> list[str]:
    return (files(__name__) / f"{suits}.txt").read_text("ascii").splitlines()
