"""`spiderbot puzzle`."""

import argparse
import json
import re

from bot.cli.batch import written
from bot.games.coach.puzzle_book import NUMBERS, puzzle
from engine import SpiderError
from engine.cards import MODES
from engine.puzzles import Goal

_GOALS = {Goal.RUN: "finish a run", Goal.COLUMN: "empty a column"}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("puzzle", help="print puzzles, with their answers")
    parser.add_argument("--suits", type=int, choices=MODES, required=True, help="the mode")
    parser.add_argument("--number", metavar="N[-M]", required=True, help="a number, or a range")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    for number in _read_numbers(args.number):
        found = puzzle(args.suits, number)
        facts = {
            "number": number,
            "position": str(found.position),
            "goal": found.goal,
            "moves": len(found.line),
            "line": written(found.line),
        }
        text = "Puzzle {number}: {aim} in {moves} moves\n{position}\nAnswer: {line}"
        print(json.dumps(facts) if args.json else text.format(aim=_GOALS[found.goal], **facts))
    return 0


def _read_numbers(text: str) -> range:
    match = re.fullmatch(r"\s*#?(\d{1,9})\s*(?:[-\u2013]\s*(\d{1,9})\s*)?", text)
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if first not in NUMBERS or last not in NUMBERS:
        raise SpiderError(f"Puzzles are numbered from 1 to {NUMBERS[-1]}: give one, or a range.")
    if first > last:
        raise SpiderError(f"A range goes from the lower number to the higher: {last}-{first}.")
    return range(first, last + 1)
