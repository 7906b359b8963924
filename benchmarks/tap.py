"""
What a tap costs: requests, CPU, the wait on a home connection, and the length of the round.

    .venv/bin/python -m benchmarks.tap [--rounds 5] [cpu | wait | length]

CPU is the whole process's, for one tap at a time. The things compared take turns tap by tap, so
the ratios of CPU hold on a busy machine. The wait needs a quiet one.
"""

import argparse
import asyncio
import statistics
from collections.abc import Sequence

from benchmarks.rig import FIXED, cpu_seconds, fixed_crowd, machine, running, spread
from bot.screens.controls import Control, Verb
from engine.moves import Move
from tests.e2e.crowd import Regular, Win, wins
from tests.standin import BotProcess, Interaction

_LATE = 2000
_EARLY = 10
_UPLINK = 10_000_000
_TAPS_OF_EACH_WIN = 10


async def against_the_fixed_bot(rounds: int, start: float, stop: float) -> None:
    """That part of each recorded win, each position once in a round."""
    async with running() as bot, running(module=FIXED) as fixed:
        (baseline,) = await fixed_crowd(fixed.discord, 1)
        ours, theirs, requests, taps = [], [], 0, 0
        for _ in range(rounds):
            crowd = [Regular(bot.discord.player("Ann"), win) for win in wins()]
            for regular in crowd:
                await regular.deal(int(start * len(regular.win.plays)))
            await asyncio.sleep(0.2)  # old boards are removed after the answer
            before, asked, made = _cpu(bot, fixed), len(bot.discord.requests), 0
            while waiting := [r for r in crowd if r.look() < int(stop * (len(r.win.plays) - 1))]:
                for regular in waiting:
                    await regular.tap()
                    await baseline.tap()
                made += len(waiting)
            after = _cpu(bot, fixed)
            ours.append(1000 * (after[0] - before[0]) / made)
            theirs.append(1000 * (after[1] - before[1]) / made)
            requests, taps = requests + len(bot.discord.requests) - asked, taps + made
    print(f"Requests a tap: {requests / taps:.3f} over {taps} taps")
    print(f"CPU a tap: {spread(ours)} ms; the fixed bot's: {spread(theirs)} ms")
    print(f"  ratio: {spread(_ratios(ours, theirs))}")


async def over_a_home_uplink(rounds: int) -> None:
    """
    From the tap until Discord has the whole answer, with no other latency.

    The stand-in holds each request for as long as its body would take to arrive. Each round
    takes its taps from a later part of the middle half of each recorded win.
    """
    async with running() as bot, running(module=FIXED) as fixed:
        (baseline,) = await fixed_crowd(fixed.discord, 1)
        bot.discord.faults.uplink = fixed.discord.faults.uplink = _UPLINK
        ours: list[list[Interaction]] = []
        theirs: list[list[Interaction]] = []
        for number in range(rounds):
            start = 0.25 + 0.5 * (number + 0.5) / rounds
            crowd = [Regular(bot.discord.player("Ann"), win) for win in wins()]
            for regular in crowd:
                await regular.deal(int(start * len(regular.win.plays)))
            await asyncio.sleep(0.2)  # old boards are removed after the answer
            taps = [(await r.tap(), await baseline.tap()) for r in crowd * _TAPS_OF_EACH_WIN]
            ours.append([tap for tap, _ in taps])
            theirs.append([tap for _, tap in taps])
    print(f"Over an uplink of {_UPLINK / 1e6:.0f} Mbit/s")
    for name, figure in (("The median wait, ms", _wait), ("The median upload, KB", _upload)):
        these, those = list(map(figure, ours)), list(map(figure, theirs))
        print(f"{name}: {spread(these)}; the fixed bot's: {spread(those)}")
        print(f"  ratio: {spread(_ratios(these, those))}")


async def late_against_early(rounds: int) -> None:
    """One move and its undo, in the same position of a short round and of a long one."""
    async with running() as short, running() as long:
        costs: list[list[float]] = [[], []]
        for _ in range(rounds):
            players = [await _at_move(short, _EARLY), await _at_move(long, _LATE)]
            before = _cpu(short, long)
            for _ in range(75):
                for verb in (Verb.DRAW, Verb.UNDO):
                    for regular in players:
                        await _press(regular, verb)
            for cost, start, end in zip(costs, before, _cpu(short, long), strict=True):
                cost.append(1000 * (end - start) / 150)
    early, late = costs
    print(f"CPU at move {_LATE:,}: {spread(late)} ms; at move {_EARLY}: {spread(early)} ms")
    print(f"  ratio: {spread(_ratios(late, early))}")


async def _press(regular: Regular, verb: Verb) -> None:
    ids = (button["custom_id"] for button in regular.board.buttons)
    await regular.player.press(regular.board, next(i for i in ids if Control.parse(i).verb is verb))


async def _at_move(bot: BotProcess, moves: int) -> Regular:
    """A round of so many moves, made by taking one card back and forth."""
    win, start, line = _shuffle()
    regular = await Regular(bot.discord.player("Ann"), win).deal(start)
    for made in range(start, moves, 200):
        pairs = min(200, moves - made + 1) // 2
        typed = await regular.player.slash("move", moves=" ".join([line] * pairs))
        regular.board = typed.message
    assert any(f" {count} moves" in regular.board.text for count in (moves, moves + 1))
    await asyncio.sleep(0.2 + moves / 100)  # those steps count against the player's rate
    return regular


def _shuffle() -> tuple[Win, int, str]:
    """An early position, before any draw, in which two moves lead back to it."""
    for win in wins():
        for start, position in enumerate(win.positions[:_EARLY]):
            for move in position.view.card_moves if position.view.draws == 5 else ():
                there, back = position.apply(move)[0], Move(move.target, move.source, move.size)
                if back in there.view.card_moves and there.apply(back)[0] == position:
                    return win, start, f"{move} {back}"
    raise LookupError("No recorded win has such a position.")


def _wait(taps: list[Interaction]) -> float:
    return statistics.median(1000 * tap.seconds_to_answer for tap in taps)


def _upload(taps: list[Interaction]) -> float:
    return statistics.median(sum(request.size for request in tap.requests) / 1000 for tap in taps)


def _cpu(*bots: BotProcess) -> list[float]:
    return [cpu_seconds(bot) for bot in bots]


def _ratios(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return [this / that for this, that in zip(these, those, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description="What a tap costs.")
    parser.add_argument("--rounds", type=int, default=5, help="how often to repeat each figure")
    parser.add_argument("only", nargs="?", choices=("cpu", "wait", "length"), help="one figure")
    arguments = parser.parse_args()
    if arguments.only in (None, "cpu"):
        for name, start, stop in (("middle half", 0.25, 0.75), ("last quarter", 0.75, 1)):
            print(f"In the {name} of a round")
            asyncio.run(against_the_fixed_bot(arguments.rounds, start, stop))
    if arguments.only in (None, "wait"):
        asyncio.run(over_a_home_uplink(arguments.rounds))
    if arguments.only in (None, "length"):
        asyncio.run(late_against_early(arguments.rounds))
    print(machine())


if __name__ == "__main__":
    main()
