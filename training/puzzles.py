"""
Finds puzzles in rounds played by the green buttons, and prints them as the book stores them.

    .venv/bin/python -m training.puzzles --suits 4 [--first 100001] [--deals N] > found.txt

A puzzle keeps its number for good, so new ones go at the end of a mode's file in the book.
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice, pairwise, zip_longest

from engine.cards import KING, MODES
from engine.deals import deal
from engine.gestures import plays_of
from engine.piles import PileMove
from engine.puzzles import Goal, Puzzle, quiet_moves
from engine.ranking import choices, ranked
from engine.view import View
from training.players import tap_greens

DEALS = {1: 900, 2: 600, 4: 3000}
BOOK = 320
LONGEST = 12
FEWEST_LINKS = 6
TALLEST = 22
"""More cards in a column than this are hard to read on a phone."""


def ranking_solves(puzzle: Puzzle) -> bool:
    """Whether always playing the plain ranking's best move is enough."""
    view = puzzle.position.view
    for _ in puzzle.line:
        allowed = quiet_moves(view)
        if not (best := [move for move in ranked(view) if move in allowed]):
            return False
        if puzzle.is_solved(view := view.after(best[0])):
            return True
    return False


def greens_solve(puzzle: Puzzle, view: View, moves_left: int) -> bool:
    """Whether any choice of green moves, or of the best that is allowed, is enough."""
    if puzzle.is_solved(view):
        return True
    allowed = quiet_moves(view)
    offered = [c for c in choices(view) if isinstance(c.play, PileMove) or c.play in allowed]
    for play, _ in [choice for choice in offered if choice.green] or offered[:1]:
        moves = plays_of(play)
        if len(moves) <= moves_left:
            there = view
            for move in moves:
                there = there.after(move)
            if greens_solve(puzzle, there, moves_left - len(moves)):
                return True
    return False


def goals(view: View) -> Iterator[Goal]:
    """Those that are worth a search, in a position from the middle of a round."""
    if view.draws == 5 or not any(view.hidden) or max(map(len, view.columns)) > TALLEST:
        return
    gaps = len(view.empty_columns)
    ranks = Counter(card.suit for card in set(chain(*view.columns)))
    pairs = set(chain(*map(pairwise, view.columns)))
    links = Counter(low.suit for high, low in pairs if high == (low.rank + 1, low.suit))
    if gaps < 2 and any(ranks[suit] == KING and links[suit] >= FEWEST_LINKS for suit in ranks):
        yield Goal.RUN
    shallow = (pile for pile, hidden in zip(view.columns, view.hidden, strict=True) if not hidden)
    if not gaps and any(max(pile).rank < KING for pile in shallow):
        yield Goal.COLUMN


def find(suits: int, numbers: range) -> list[Puzzle]:
    """At most one from each deal, easiest first, as even in length and goal as the deals allow."""
    from training.puzzle_search import shortest  # only this needs Numba

    found: dict[tuple[int, Goal], list[tuple[int, Puzzle]]] = defaultdict(list)
    for number in numbers:
        chance = random.Random(number)
        offered = [
            (answer.positions, Puzzle(position, goal, answer.line))
            for position in list(tap_greens(deal(number, suits), chance))[::3]
            for goal in goals(position.view)
            if (answer := shortest(position.view, goal, LONGEST)) and len(answer.line) >= 3
        ]
        offered.sort(key=lambda each: len(found[len(each[1].line), each[1].goal]))
        for effort, puzzle in offered:
            view, length = puzzle.position.view, len(puzzle.line)
            if not ranking_solves(puzzle) and not greens_solve(puzzle, view, length):
                found[length, puzzle.goal].append((effort, puzzle))
                break
    in_turn = filter(None, chain(*zip_longest(*(found[kind] for kind in sorted(found)))))
    book = sorted(islice(in_turn, BOOK), key=lambda each: (len(each[1].line), each[0]))
    return [puzzle for _, puzzle in book]


def main() -> None:
    parser = argparse.ArgumentParser(description="Find puzzles.")
    parser.add_argument("--suits", type=int, choices=MODES, required=True)
    parser.add_argument("--first", type=int, default=100_001)
    parser.add_argument("--deals", type=int, help="by default, as many as the book took")
    args = parser.parse_args()
    book = find(args.suits, range(args.first, args.first + (args.deals or DEALS[args.suits])))
    print(*(puzzle.record for puzzle in book), sep="\n")
    for goal in Goal:
        lengths = Counter(len(puzzle.line) for puzzle in book if puzzle.goal is goal)
        print(f"{goal}: {dict(lengths)}", file=sys.stderr)


if __name__ == "__main__":
    main()
