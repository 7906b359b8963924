"""`spiderbot review` and `spiderbot grade`."""

import argparse
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from bot.cli.batch import PLAYER, Printout, add_options, read_deals, report, written
from engine import Round
from engine.cards import MODES
from engine.deals import deal, read_deal_number
from engine.moves import Play
from engine.tally import Contrast
from engine.typed import read_line

if TYPE_CHECKING:
    from solver.client import Solver

_CONTRASTS = {
    Contrast.RUNS: "It finishes a run that the play ruled out.",
    Contrast.TURN: "It turns a card, which the play ruled out.",
    Contrast.COLUMNS: "It keeps more columns empty than the play allowed.",
    Contrast.JOINS: "It joins more cards in suit than the play allowed.",
    None: "That is a matter of judgement.",
}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    review = commands.add_parser("review", help="find the moves of a round that cost most")
    review.add_argument("--suits", type=int, choices=MODES, required=True, help="the mode")
    review.add_argument("--deal", metavar="N", required=True, help="the deal number")
    review.add_argument("--moves", metavar="LINE", required=True, help="the steps played")
    review.add_argument("--json", action="store_true", help="print one line of JSON")
    review.set_defaults(run=_review)
    grade = commands.add_parser("grade", help="say whether a deal is easy, medium or hard")
    add_options(grade)
    grade.set_defaults(run=_grade)


def _review(args: argparse.Namespace) -> int:
    number = read_deal_number(args.deal)
    start = Round.deal(number, args.suits)
    steps, plays = _standing(start, args.moves)

    async def results(solver: "Solver") -> AsyncIterator[Printout]:
        critique = await solver.review(start.position, plays, player=PLAYER)
        moments = [
            {
                "step": steps[mistake.step],
                "played": str(mistake.played),
                "better": written(mistake.better),
                "odds_played": round(mistake.odds_played, 6),
                "odds_better": round(mistake.odds_better, 6),
                "contrast": mistake.contrast,
            }
            for mistake in critique.mistakes
        ]
        odds = [(steps[step], round(value, 6)) for step, value in critique.odds]
        lines = [
            f"Deal {number}: the odds went from {odds[0][1]:.0%} to {odds[-1][1]:.0%}.",
            f"Accuracy: {critique.accuracy:.0f} of 100.",
        ]
        if critique.sound:
            lines.append("The play was sound.")
        said = "Step {step}: {played} left {odds_played:.0%}; {better} leaves {odds_better:.0%}."
        for moment, mistake in zip(moments, critique.mistakes, strict=True):
            lines.append(f"{said.format_map(moment)} {_CONTRASTS[mistake.contrast]}")
        data = {"deal": str(number), "moments": moments, "sound": critique.sound, "odds": odds}
        yield Printout("\n".join(lines), data | {"accuracy": round(critique.accuracy, 1)})

    return report(results, 1, as_json=args.json)


def _standing(start: Round, line: str) -> tuple[list[int], list[Play]]:
    """The plays that no undo took back, and where each stands in the line: 0 is the start."""
    steps, game = [0], start
    for step, game in enumerate(start.follow(read_line(line) if line.strip() else ()), start=1):
        if len(game.history) < len(steps):
            steps.pop()
        else:
            steps.append(step)
    return steps, [step.play for step in game.history]


def _grade(args: argparse.Namespace) -> int:
    numbers = read_deals(args, "Give --suits and --deal.")

    async def results(solver: "Solver") -> AsyncIterator[Printout]:
        for number in numbers:
            grade = await solver.grade(deal(number, args.suits), player=PLAYER)
            yield Printout(f"Deal {number}: {grade}", {"deal": str(number), "grade": grade})

    return report(results, numbers.stop - numbers.start, as_json=args.json)
