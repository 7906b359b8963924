"""
Says which of two versions of Auto is stronger, or that they are level.

    python -m training.compare OLD [NEW] [--suits 4] [--work 1] [--level 2] [--most 5000]

A version is a git revision or a checkout's folder, and NEW is this checkout by default. Both play
the same deals, each in a process of its own. A round counts as 1 or 0, less its luck: for each new
card, how much better the network rates the table than it would have with an average card. Luck
averages to nothing whoever plays, so taking it off leaves the mean and narrows the spread.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from engine import Round, Status
from engine.cards import MODES
from engine.deals import deal
from engine.gestures import end_of
from solver.hints.fair_search import FairSearch, chance_of
from solver.stretches import stretches
from training import auto_lines

CHECKOUT = Path(__file__).parents[1]
_DRAWS = 200  # imagined, for what an average draw is worth
_FEWEST = 50  # deals, before the spread is known well enough
_RISK, _TIGHTEST_AT = 0.05, 100


class Estimate(NamedTuple):
    """How much more often the new version wins, as a share."""

    deals: int
    gain: float
    doubt: float
    """The true gain is this close, 19 times in 20, however often one looks."""

    def verdict(self, level: float) -> str | None:
        if abs(self.gain) > self.doubt:
            return "The new version is " + ("stronger" if self.gain > 0 else "weaker")
        return "They are level" if abs(self.gain) + self.doubt < level else None

    def __str__(self) -> str:
        return f"{100 * self.gain:+.1f} ± {100 * self.doubt:.1f} points after {self.deals:,} deals"


def estimate(gains: Sequence[float]) -> Estimate:
    """The bound is Robbins's normal mixture, which allows a look after every deal."""
    deals, weight = len(gains), len(gains) + _TIGHTEST_AT
    if deals < _FEWEST:
        return Estimate(deals, fmean(gains), math.inf)
    width = math.sqrt(weight * math.log(weight / (_TIGHTEST_AT * _RISK**2))) / deals
    return Estimate(deals, fmean(gains), stdev(gains) * width)


def decide(gains: Iterable[float], level: float, most: int) -> Iterator[Estimate]:
    """The estimate after each deal, up to the first that gives a verdict."""
    so_far: list[float] = []
    for gain in gains:
        so_far.append(gain)
        yield (found := estimate(so_far))
        if found.verdict(level) or found.deals == most:
            return


def merit(search: FairSearch, number: int, suits: int, line: str) -> float:
    """1 for a win and 0 for a loss, less the luck of the cards."""
    game = Round.deal(number, suits)
    game = game.play(line) if line else game
    parts = stretches(deal(number, suits), [step.play for step in game.history])
    luck = 0.0
    for stretch, following in pairwise(parts):
        search.set_view(following.view, 0)
        luck += chance_of(search.glance())
        search.set_view(end_of(stretch.view, stretch.plays), 0)
        end = search.start()
        if end.turned is None:
            luck -= search.glances(end, search.draw_decks(_DRAWS)).mean()
        else:
            decks, shares = search.card_decks()
            luck -= search.glances(end, decks) @ shares
    return (game.status is Status.WON) - float(luck)


@contextmanager
def lines_of(version: str, suits: int, first: int, work: float) -> Iterator[Iterator[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = version if Path(version).is_dir() else _unpack(version, scratch)
        command = [sys.executable, auto_lines.__file__, str(suits), str(first), str(work)]
        environment = os.environ | {"PYTHONPATH": str(Path(folder).resolve())}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as auto:
            try:
                yield map(str.strip, auto.stdout or ())
            finally:
                auto.kill()


def _unpack(revision: str, folder: str) -> str:
    index = os.environ | {"GIT_INDEX_FILE": str(Path(folder, "index"))}
    for command in (["read-tree", revision], ["checkout-index", "--all", f"--prefix={folder}/"]):
        if subprocess.run(["git", *command], cwd=CHECKOUT, env=index, check=False).returncode:
            sys.exit(f"{revision} is neither a folder nor a git revision.")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare two versions of Auto.")
    parser.add_argument("old", help="a git revision, or a checkout's folder")
    parser.add_argument("new", nargs="?", default=str(CHECKOUT))
    parser.add_argument("--suits", type=int, choices=MODES, default=4)
    parser.add_argument("--first", type=int, default=100_001, help="the first deal")
    parser.add_argument("--work", type=float, default=1, help="the share of Auto's usual work")
    parser.add_argument("--level", type=float, default=2, help="points within which two are level")
    parser.add_argument("--most", type=int, default=5000, help="deals before it gives up")
    args = parser.parse_args()
    search, level, found = FairSearch(), args.level / 100, None
    with ExitStack() as stack:
        players = [
            stack.enter_context(lines_of(version, args.suits, args.first, args.work))
            for version in (args.old, args.new)
        ]
        gains = (
            merit(search, number, args.suits, new) - merit(search, number, args.suits, old)
            for number, (old, new) in enumerate(zip(*players, strict=False), start=args.first)
        )
        for found in decide(gains, level, args.most):
            if found.deals % _FEWEST == 0:
                print(found, file=sys.stderr)
    if not found or not (found.verdict(level) or found.deals == args.most):
        sys.exit("A version stopped playing. Its error is above.")
    print(
        f"{found.verdict(level) or 'Undecided'}: {found} ({args.suits}-suit, work {args.work:g})."
    )


if __name__ == "__main__":
    main()
