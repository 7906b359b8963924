"""
How long any one action holds the event loop, against an ordinary tap.

    .venv/bin/python -m benchmarks.holds [--url DATABASE_URL]

Each action runs as chat runs it, picture and all, on a round at the limit of 10,000 steps. A hold
is the process's CPU time between two turns of the loop, so other programs do not lengthen it.
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable

from benchmarks.rig import machine
from bot.chat.board.message import board
from bot.chat.board.rows import usual_rows
from bot.games.limits import STEPS_IN_A_ROUND
from bot.games.round.actions import RESTART, Action, AskHint, Redo, SetMark, Undo, UndoDraw, typed
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.players import Actor
from bot.storage.database import open_database
from engine import Round
from engine.moves import Move
from render.picture import warm
from solver.client import Solver
from tests.samples import winning_line

ANN = Actor(1, "Ann", guild=1)
_REPEATS = 5


async def hold(work: Callable[[], Awaitable[object]]) -> tuple[float, float]:
    """The longest hold and the whole CPU time, in milliseconds."""
    began = last = time.process_time()
    task, longest = asyncio.ensure_future(work()), 0.0
    while not task.done():
        await asyncio.sleep(0.001)
        now = time.process_time()
        longest, last = max(longest, now - last), now
    task.result()
    return 1000 * longest, 1000 * (last - began)


def shuffle() -> tuple[list[str], str]:
    """A line with a draw in it, and two moves that then lead back to the same position."""
    line = winning_line(4)
    for length in range(line.index("d") + 1, len(line)):
        game = Round.deal(1, 4).play(" ".join(line[:length]))
        for move in game.view.card_moves:
            there, back = game.apply(move), Move(move.target, move.source, move.size)
            if back in there.view.card_moves and there.apply(back).position == game.position:
                return line[:length], f"{move} {back}"
    raise LookupError("The recorded win has no such position.")


async def measure(games: Games) -> None:
    def drawn(table: Table) -> None:
        board(table, ANN.name, usual_rows(table))

    async def act(action: Action | str) -> None:
        drawn(await games.act(ANN, typed(action) if isinstance(action, str) else action))

    async def points() -> None:
        drawn(await games.look(ANN, points=True))

    await games.dealing.deal(ANN, Order(4, 1))
    opening, pair = shuffle()
    tap = statistics.median([(await hold(lambda m=m: act(m)))[1] for m in opening])
    print(f"An ordinary tap: {tap:.1f} ms in all, without Discord")
    longest_line = " ".join([pair] * (2000 // (len(pair) + 1)))
    for _ in range((STEPS_IN_A_ROUND - 600) // len(longest_line.split())):
        await act(longest_line)

    actions: dict[str, Callable[[], Awaitable[object]]] = {
        "The longest line": lambda: act(longest_line),
        "Hint": lambda: act(AskHint(sure=True)),
        "Mark": lambda: act(SetMark()),
        "Go to…": points,
        "Back to before the last draw": lambda: act(UndoDraw()),
        "Redo 10,000": lambda: act(Redo(STEPS_IN_A_ROUND)),
        "Restart": lambda: act(RESTART),
        "Typed r9000": lambda: act("r9000"),
        "Undo 10,000": lambda: act(Undo(STEPS_IN_A_ROUND)),
        "/mydata": lambda: games.exports.make(ANN.id, 10**7),
    }
    holds: dict[str, list[float]] = {name: [] for name in actions}
    for _ in range(_REPEATS):
        for name, action in actions.items():
            holds[name].append((await hold(action))[0])
        await act(Redo(STEPS_IN_A_ROUND))
        await act(Undo(len(longest_line.split())))
    for name, held in holds.items():
        print(f"{name}: {statistics.median(held) / tap:.1f} taps, at worst {max(held) / tap:.1f}")


async def run(url: str) -> None:
    database = await open_database(url)
    try:
        warm()
        gc.freeze()  # as the bot does once it has started
        gc.set_threshold(10_000)
        await measure(Games(database, Solver(0)))
    finally:
        await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="How long an action holds the event loop.")
    parser.add_argument("--url", help="an empty database; by default, a temporary SQLite one")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(parser.parse_args().url or f"sqlite:///{folder}/holds.db"))
    print(machine())


if __name__ == "__main__":
    main()
