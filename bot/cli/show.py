"""`spiderbot show`: a position as a board, a picture or JSON."""

import argparse
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from bot.cli.batch import written
from bot.words.moves import as_typed
from engine.cards import MODES
from engine.deals import read_deal_number
from engine.english import english
from engine.errors import SpiderError
from engine.finish import finish
from engine.following import hint_after
from engine.hints import Hint, Plan
from engine.outlook import Outlook, looks_stuck, way_out
from engine.piles import pile_moves
from engine.position import Position
from engine.round import Round, Status
from engine.telling import tell
from engine.view import View
from render.scene import Scene
from render.terminal import terminal_board

_ENDINGS: dict[Status, Literal["won", "lost"]] = {Status.WON: "won", Status.LOST: "lost"}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("show", help="show a position", description="Show a position.")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--deal", metavar="N", help="a deal number; needs --suits")
    start.add_argument("--position", metavar="TEXT", help="a position in one line")
    parser.add_argument("--suits", type=int, choices=MODES)
    parser.add_argument("--moves", metavar="LINE", default="", help="play these first")
    parser.add_argument("--hint", action="store_true", help="add the hint")
    parser.add_argument("--png", metavar="FILE", type=Path, help="save the picture")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.position is not None:
        game = Round(Position.parse(args.position, args.suits))
    elif args.suits is None:
        raise SpiderError("--deal needs --suits: 1, 2 or 4.")
    else:
        game = Round.deal(read_deal_number(args.deal), args.suits)
    game = game.play(args.moves)
    hint = _hint(game) if args.hint else None
    dead_end = looks_stuck(game.view) and way_out(game.view).outlook is Outlook.DEAD_END
    scene = Scene(
        game.view,
        game.moves,
        game.score,
        last=game.history[-1] if game.history else None,
        hint=hint.plan[0] if hint else None,
        ending="dead_end" if dead_end else _ENDINGS.get(game.status),
    )
    if args.png:
        from render.picture import picture

        save_picture(args.png, picture(scene))
    if not args.json:
        remarks = []
        if hint:
            move = as_typed(tell(game.view, hint.plan[0]))
            remarks.append(f"Hint: {move} ({english(hint.reason)}).")
        print(terminal_board(scene, wants_colour(), remarks))
        return 0
    facts = {
        "position": str(game.position),
        "status": game.status,
        "moves": game.moves,
        "score": game.score,
        "runs": game.runs,
        "legal_moves": [str(play) for play in game.legal_moves],
        "dead_end": dead_end,
        "pile_moves": [
            {"source": source + 1, "target": target + 1, "cards": size, "line": written(moves)}
            for source, target, size, moves in pile_moves(game.view)
        ],
        "finish": written(line) if (line := finish(game.view)) else None,
    }
    if args.hint:
        facts["hint"] = str(hint.plan[0]) if hint else None
        facts["hint_reason"] = english(hint.reason) if hint else None
        facts["hint_useful"] = bool(hint and hint.useful)
    print(json.dumps(facts))
    return 0


def save_picture(path: Path, png: bytes) -> None:
    try:
        path.write_bytes(png)
    except OSError as error:
        raise SpiderError(f"The picture cannot be saved as {path}: {error.strerror}.") from None


def wants_colour() -> bool:
    if os.name == "nt" and sys.stdout.isatty():
        os.system("")  # noqa: S605, S607 (any command makes the classic console read ANSI codes)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def _hint(game: Round) -> Hint | None:
    import asyncio

    from bot.host.settings import load_settings
    from solver.client import Solver, UnavailableError

    with asyncio.Runner() as runner:
        solver = Solver(0 if load_settings().solver_workers == 0 else 1)

        def plans(view: View) -> list[Plan]:
            with suppress(UnavailableError):
                return runner.run(solver.plans(view, player=0, wait=None))
            return []

        try:
            return hint_after(game, plans)
        finally:
            runner.run(solver.close())
