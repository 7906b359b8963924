"""The terminal's front end: the same use cases and storage as in Discord."""

import asyncio
import io
import re
import sys
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.cli.show import save_picture, wants_colour
from bot.games.codes import Notice
from bot.games.errors import NoRoundError, StorageError
from bot.games.round.actions import AskHint, PlayFinish, PlayHint, typed
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.games.service import Games
from bot.host.loops import new_loop
from bot.host.settings import data_dir, load_settings
from bot.model.players import Actor
from bot.storage.database import open_database
from bot.words import captions, refusals, scenes
from bot.words.reasons import say
from engine.errors import SpiderError
from engine.reasons import Reason, because
from engine.requests import offered_pile
from render.picture import picture
from render.terminal import terminal_board
from solver.client import Solver

# No Discord account has the id 0.
YOU = Actor(0, "You", in_terminal=True)
KEYS = (
    "3 7 moves column 3 to 7 · d draw · u undo · r redo · h hint · a auto\n"
    "n, n2, n4 new deal · q quit"
)
_ACTIONS: dict[str, AskHint | PlayHint | PlayFinish] = {
    **dict.fromkeys(("h", "hint"), AskHint()),
    **dict.fromkeys(("a", "auto"), PlayHint()),
    **dict.fromkeys(("f", "finish"), PlayFinish()),
}
_NOT_TEXT = "The input is not UTF-8 text. If it is a file, save it as UTF-8, not as UTF-16."
_NEW = re.compile(r"n(?:ew)?\s*([124])?")


def sit_down(suits: int | None, number: int | None, png: Path | None) -> None:
    settings = load_settings()
    for warning in settings.warnings:
        print(warning, file=sys.stderr)
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8", errors="strict", newline=None)
    if png is None:
        png = data_dir() / "table.png"
        with suppress(OSError):  # saving the picture reports it
            png.parent.mkdir(parents=True, exist_ok=True)
    # The loop runs only during an action, so Ctrl+C at the prompt is an ordinary interrupt.
    with asyncio.Runner(loop_factory=new_loop) as runner:
        stack = AsyncExitStack()
        try:
            database = runner.run(open_database(settings.database_url, backups=settings.backups))
            stack.push_async_callback(database.close)
            solver = Solver(0 if settings.solver_workers == 0 else 1)
            stack.push_async_callback(solver.close)
            _Terminal(Games(database, solver), solver, runner, png).play(suits, number)
        finally:
            runner.run(stack.aclose())


class _Terminal:
    def __init__(self, games: Games, solver: Solver, runner: asyncio.Runner, png: Path) -> None:
        self._games, self._run, self._png = games, runner.run, png
        self._solver = solver
        self._colour, self._typing = wants_colour(), sys.stdin.isatty()
        if not self._typing:  # a script's hints must not depend on how fast the solver starts
            games.searches.patience = None
        else:
            self._run(self._prepare())

    async def _prepare(self) -> None:
        self._solver.prepare()

    def play(self, suits: int | None, number: int | None) -> None:
        self._show(self._resume(suits, number) or self._deal(Order(suits, number)))
        print(f"The picture is saved as {self._png} after each action.\n{KEYS}")
        while (line := self._read("> ")) not in (None, "q", "quit", "exit"):
            try:
                if line in ("", "?", "help"):
                    print(KEYS)
                elif line:
                    self._show(self._act(line))
            except SpiderError as error:
                self._refuse(error.reason)
            except StorageError as error:
                print(error)
        print("Your round is saved.")

    def _resume(self, suits: int | None, number: int | None) -> Table | None:
        """The saved round, if it is unfinished and is what was asked for."""
        with suppress(NoRoundError):
            table = self._run(self._games.look(YOU))
            if not table.over and suits in (None, table.suits) and number is None:
                return table
        return None

    def _act(self, line: str) -> Table:
        if new := _NEW.fullmatch(line):
            return self._deal(Order(int(new[1]) if new[1] else None))
        action = _ACTIONS.get(line) or typed(line)
        if isinstance(action, AskHint | PlayHint):
            return self._help(action)
        return self._run(self._games.act(YOU, action))

    def _help(self, action: AskHint | PlayHint) -> Table:
        if not self._typing:
            self._run(self._prepare())
            if self._solver.getting_ready:
                print(say(because(Notice.GETTING_READY)), file=sys.stderr, flush=True)
        table = self._run(self._games.act(YOU, action))
        if self._agrees(table, "Go on?"):
            return self._run(self._games.act(YOU, replace(action, sure=True)))
        return table

    def _agrees(self, table: Table, prompt: str) -> bool:
        """To the table's question, if it has one. A script is not asked."""
        if table.news.question is None:
            return False
        question = f"{say(table.news.question)} {prompt} [y/N] "
        return not self._typing or self._read(question) in ("y", "yes")

    def _deal(self, order: Order) -> Table:
        table = self._run(self._games.dealing.deal(YOU, order))
        if self._agrees(table, "Leave it for a new deal?"):
            return self._run(self._games.dealing.deal(YOU, order, table.seen))
        return table

    def _read(self, prompt: str) -> str | None:
        try:
            line = input(prompt if self._typing else "")
        except EOFError:
            return None
        except UnicodeDecodeError:
            raise SpiderError(_NOT_TEXT) from None
        if "\0" in line:  # UTF-16 with no byte-order mark is valid UTF-8
            raise SpiderError(_NOT_TEXT)
        return line.lstrip("\ufeff").strip().lower()

    def _refuse(self, reason: Reason) -> None:
        print(say(reason))
        with suppress(NoRoundError):
            if pile := offered_pile(self._run(self._games.playing.view(YOU)), reason):
                print(refusals.AS_A_PILE(pile=pile))

    def _show(self, table: Table) -> None:
        scene = scenes.scene(table)
        remarks = [*captions.remarks(table)]
        if table.finish:
            remarks.append("Type f to finish the round.")
        print(f"\n{captions.title(table.kind, table.suits)} · Deal #{table.number}")
        print(terminal_board(scene, self._colour, remarks))
        if table.news.refusal:
            self._refuse(table.news.refusal)
        save_picture(self._png, picture(scene, scenes.look(table)))
