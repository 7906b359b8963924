"""
Taps for each move of Auto's four-suit wins, with and without pile moves and Finish.

    .venv/bin/python -m benchmarks.shortcuts [--first 1] [--wins 50] [--lines FILE]

A button is one tap, and each page of the menu two. A pile move counts where Auto's next moves
come to the same position, and Finish from the first position that offers it. The board offers
one empty column for all, so a move to another counts as that move.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bot.screens.screen import MENU_OPTIONS
from engine import Position, Round
from engine.finish import finish
from engine.moves import Move, Play
from engine.piles import PileMove
from engine.ranking import buttons, choices, different
from engine.view import View
from training.players import after


def taps_for(view: View) -> dict[Move | PileMove, int]:
    ranking = tuple(different(choices(view)))
    taps = {choice.play: 1 for choice in buttons(ranking).values()}
    menu = [choice.play for choice in ranking if choice.play not in taps]
    page = MENU_OPTIONS if len(menu) <= MENU_OPTIONS else MENU_OPTIONS - 1
    return taps | {play: 2 * (1 + place // page) for place, play in enumerate(menu)}


def as_offered(view: View, move: Move) -> Move:
    return move._replace(target=view.empty_columns[0]) if move.fills else move


def count(start: Position, plays: list[Play], *, piles: bool, finishing: bool) -> int:
    """The fewest taps that follow a winning line."""
    positions = [start]
    for play in plays:
        positions.append(after(positions[-1], play))
    places = {position: place for place, position in enumerate(positions)}
    fewest = [0, *[sys.maxsize] * len(plays)]
    for place, (position, play) in enumerate(zip(positions, plays, strict=False)):
        if finishing and finish(position.view):
            return fewest[place] + 1
        offered = taps_for(position.view)
        single = offered[as_offered(position.view, play)] if isinstance(play, Move) else 1
        steps = [(place + 1, single)]
        for pile, taps in offered.items() if piles else ():
            if isinstance(pile, PileMove):
                steps.append((places.get(after(position, pile), place), taps))
        for end, taps in steps:
            if end > place:
                fewest[end] = min(fewest[end], fewest[place] + taps)
    return fewest[-1]


def autoplay(first: int) -> Iterator[str]:
    command = [sys.executable, "-m", "bot", "autoplay", "--suits", "4", "--json", "--deal"]
    for start in range(first, sys.maxsize, 20):
        yield from subprocess.check_output(
            [*command, f"{start}-{start + 19}"], text=True
        ).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description="Taps for each move.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--wins", type=int, default=50)
    parser.add_argument("--lines", type=Path, help="the output of `spiderbot autoplay --json`")
    args = parser.parse_args()
    lines = args.lines.read_text("utf-8").splitlines() if args.lines else autoplay(args.first)
    wins = []
    for result in islice((r for r in map(json.loads, lines) if r["won"]), args.wins):
        game = Round.deal(int(result["deal"]), 4)
        wins.append((game.position, [step.play for step in game.play(result["line"]).history]))
    for name, piles, finishing in (
        ("Single moves", False, False),
        ("With pile moves", True, False),
        ("With Finish too", True, True),
    ):
        taps = sum(count(*win, piles=piles, finishing=finishing) for win in wins)
        moves = sum(len(plays) for _, plays in wins)
        print(f"{name}: {taps / moves:.3f} taps a move ({taps} for {moves}, in {len(wins)} wins)")


if __name__ == "__main__":
    main()
