"""`spiderbot play`: Spider in the terminal, with no Discord."""

import argparse
from pathlib import Path

from engine.cards import MODES
from engine.deals import read_deal_number


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "play",
        help="play in the terminal; needs no token",
        description="Play in the terminal. With no options, it resumes your unfinished round.",
    )
    parser.add_argument("--suits", type=int, choices=MODES, help="deal a round in this mode")
    parser.add_argument("--deal", metavar="N", help="deal this number")
    parser.add_argument("--png", metavar="FILE", type=Path, help="where to save the picture")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    return play(args.suits, None if args.deal is None else read_deal_number(args.deal), args.png)


def play(suits: int | None = None, number: int | None = None, png: Path | None = None) -> int:
    from bot.cli.terminal import sit_down

    sit_down(suits, number, png)
    return 0
