"""Which puzzle comes next for a player, and which is the day's."""

from collections.abc import Sequence
from itertools import takewhile

from bot.games.coach.puzzle_book import contents
from bot.model.records import PuzzleOutcome, PuzzleResult
from engine.cards import MODES

_STEPS = {
    PuzzleOutcome.FIRST_TRY: 0.5,
    PuzzleOutcome.LATER_TRY: 0.125,
    PuzzleOutcome.MISSED: -0.5,
    PuzzleOutcome.ANSWER_SEEN: -1,
}
"""How far each outcome moves a player's level, which is a puzzle's length in moves."""
_VARIETY = 1.25
"""A change of goal is worth so many moves of length, for each time that the goal has come."""
_DAILY_LENGTHS = (4, 5)
_DAILY_STRIDE = 7919  # a prime, so that every puzzle has its day before any has a second


def next_puzzle(suits: int, results: Sequence[PuzzleResult]) -> int:
    """A new one near the player's level in this mode, and if it can be, with the other goal."""
    book, own = contents(suits), [result for result in results if result.suits == suits]
    lengths = [length for _, length in book.values()]
    level: float = min(lengths)
    for result in own:
        level = min(max(level + _STEPS[result.outcome], min(lengths)), max(lengths))
    goals = [book[result.number].goal for result in reversed(own)]
    running = list(takewhile(lambda goal: goal is goals[0], goals))

    def misfit(number: int) -> tuple[float, int]:
        goal, length = book[number]
        return abs(length - int(level)) + _VARIETY * running.count(goal), number

    solved = {result.number for result in own if result.outcome.solved}
    unmet = book.keys() - {result.number for result in own}
    return min(unmet or book.keys() - solved or book, key=misfit)


def daily_puzzle(day: int) -> tuple[int, int]:
    """Its mode and number, the same for everyone."""
    fitting = [
        (suits, number)
        for suits in MODES
        for number, (_, length) in contents(suits).items()
        if length in _DAILY_LENGTHS
    ]
    return fitting[day * _DAILY_STRIDE % len(fitting)]
