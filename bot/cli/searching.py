"""`spiderbot solve` and `spiderbot autoplay`."""

import argparse
import json
import math
import re
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine import Position, Round, SpiderError, Status
from engine.cards import MODES
from engine.deals import deal, read_deal_number
from engine.hints import autoplay
from engine.moves import Play

if TYPE_CHECKING:
    from solver.client import Solver

_DEFAULT_SECONDS = 10.0
_MOST_SECONDS = 24 * 3600
_PLAYER = 0


class _Result(NamedTuple):
    won: bool
    text: str
    data: dict[str, object]


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    solve = commands.add_parser("solve", help="search for a win, with all cards known")
    _add_options(solve)
    solve.add_argument("--position", metavar="TEXT", help="a position, in place of a deal")
    solve.add_argument(
        "--seconds",
        type=float,
        default=_DEFAULT_SECONDS,
        metavar="T",
        help="the longest to search each deal (default: %(default)g)",
    )
    solve.set_defaults(run=_solve)
    auto = commands.add_parser("autoplay", help="follow the hints to the end, with no undo")
    _add_options(auto)
    auto.set_defaults(run=_autoplay)


def _add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--suits", type=int, choices=MODES, help="the mode")
    parser.add_argument("--deal", metavar="N[-M]", help="a deal number, or a range of them")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each deal")


def _solve(args: argparse.Namespace) -> int:
    if not (math.isfinite(args.seconds) and 0 < args.seconds <= _MOST_SECONDS):
        raise SpiderError(f"--seconds must be more than 0, and at most {_MOST_SECONDS}.")
    starts: Iterable[tuple[int | None, Position]]
    if args.position is None:
        numbers = _read_deals(args, "Give --suits and --deal, or --position.")
        starts, total = ((n, deal(n, args.suits)) for n in numbers), numbers.stop - numbers.start
    elif args.deal is None:
        starts, total = [(None, Position.parse(args.position, args.suits))], 1
    else:
        raise SpiderError("Give either --deal or --position, not both.")

    async def results(solver: "Solver") -> AsyncIterator[_Result]:
        for number, position in starts:
            answer = await solver.solve(position, seconds=args.seconds, player=_PLAYER, wait=None)
            line = _written(answer.line)
            said = {
                "won": f"won in {len(answer.line)} moves",
                "unwinnable": "cannot be won",
                "unknown": "no way found",
            }[answer.verdict]
            name = "This position" if number is None else f"Deal {number}"
            data: dict[str, object] = {
                "deal": None if number is None else str(number),
                "result": answer.verdict.value,
                "line": line,
                "moves": len(answer.line),
                "seconds": round(answer.seconds, 3),
            }
            text = f"{name}: {said} ({answer.seconds:.2f} s)\n{line}".rstrip()
            yield _Result(answer.verdict == "won", text, data)

    return _report(results, total, as_json=args.json)


def _autoplay(args: argparse.Namespace) -> int:
    numbers = _read_deals(args, "Give --suits and --deal.")

    async def results(solver: "Solver") -> AsyncIterator[_Result]:
        planner = partial(solver.plans, player=_PLAYER, wait=None)
        for number in numbers:
            game = await autoplay(Round.deal(number, args.suits), planner)
            won, line = game.status is Status.WON, _written(step.play for step in game.history)
            said = "won in" if won else f"not won, with {game.runs} of 8 runs after"
            data = {"deal": str(number), "won": won, "line": line}
            counters = {"moves": game.moves, "runs": game.runs}
            yield _Result(won, f"Deal {number}: {said} {game.moves} moves\n{line}", data | counters)

    return _report(results, numbers.stop - numbers.start, as_json=args.json)


def _read_deals(args: argparse.Namespace, missing: str) -> range:
    if args.suits is None or args.deal is None:
        raise SpiderError(missing)
    ends = [read_deal_number(end) for end in re.split("[-\u2013]", args.deal, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise SpiderError(f"A range goes from the lower deal to the higher: {ends[-1]}-{ends[0]}.")
    return range(ends[0], ends[-1] + 1)


def _written(line: Iterable[Play]) -> str:
    return " ".join(map(str, line))


def _report(
    results: Callable[["Solver"], AsyncIterator[_Result]], total: int, *, as_json: bool
) -> int:
    """Print each result as it comes, and return the exit status."""
    # Imported here, so that the other commands start without them.
    import asyncio

    from tqdm import tqdm

    from solver.client import Solver, UnavailableError

    async def run() -> int:
        solver, wins = Solver(workers=1), 0
        hidden = total == 1 or not sys.stderr.isatty()
        try:
            with tqdm(total=total, unit="deal", leave=False, disable=hidden) as bar:
                async for result in results(solver):
                    bar.write(json.dumps(result.data) if as_json else result.text, sys.stdout)
                    sys.stdout.flush()
                    bar.update()
                    wins += result.won
        finally:
            await solver.close()
        return wins

    try:
        wins = asyncio.run(run())
    except UnavailableError as error:
        print(error, file=sys.stderr)
        return 1
    if total > 1 and not as_json:
        print(f"Won {wins} of {total} deals ({wins / total:.1%}).")
    return 0
