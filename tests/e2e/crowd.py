"""Players who tap their way through the recorded wins, and remember what they were shown."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.screens.controls import Control, Verb
from engine import Position, Round
from engine.moves import Move, Play


class Win(NamedTuple):
    suits: int
    deal: str
    plays: list[Play]
    positions: list[Position]  # at the deal, and after each play

    def line(self, start, stop=None):
        return " ".join(map(str, self.plays[start:stop]))


@cache
def wins():
    found = []
    for case in json.loads((Path(__file__).parents[1] / "cases/wins.json").read_text()):
        games = [Round.deal(int(case["deal"]), case["suits"])]
        for word in case["line"].split():
            games.append(games[-1].play(word))
        plays = [step.play for step in games[-1].history]
        found.append(Win(case["suits"], case["deal"], plays, [game.position for game in games]))
    return found


def seen(board):
    """The round and revision on a board's controls, or None if it has been won."""
    controls = [Control.parse(button["custom_id"]) for button in board.buttons]
    return None if any(one.verb is Verb.DEAL for one in controls) else controls[0].seen


class Regular:
    """One player and one recorded win, dealt again whenever it is won."""

    def __init__(self, player, win):
        self.player, self.win = player, win
        self.board = self.round = None
        self.shown = {}  # by round: how many plays its board has shown
        self.sent = {}  # and how many have been asked for
        self._skipped = 0  # a typed line is many plays and one revision

    async def deal(self, skip=0):
        """Deal, and type the first `skip` plays as one line."""
        self.board = await self._slash("deal", suits=self.win.suits, number=self.win.deal)
        if "A new deal ends" in self.board.text:  # it was dealt, and a kill kept that from showing
            self.board = await self._slash("board")
        self.round, self._skipped = seen(self.board).round, max(0, skip - 1)
        if skip:
            self.board = await self._slash("move", moves=self.win.line(0, skip))
        self.sent[self.round] = self.look()
        return self

    def look(self):
        """How many plays the board shows."""
        now = seen(self.board)
        self.shown[self.round] = now.revision + self._skipped if now else len(self.win.plays)
        return self.shown[self.round]

    @property
    def won(self):
        return seen(self.board) is None

    async def tap(self, *, wait=True):
        """The next play, by its button or else from the menu."""
        played = self.look()
        play, self.sent[self.round] = self.win.plays[played], played + 1
        verb, args = (Verb.MOVE, play[:3]) if isinstance(play, Move) else (Verb.DRAW, ())
        control, values = Control(verb, self.player.id, *seen(self.board), args), None
        if args and all(button["custom_id"] != str(control) for button in self.board.buttons):
            control, values = control._replace(verb=Verb.MENU, args=()), [".".join(map(str, args))]
        return await self.player.press(self.board, str(control), values, wait=wait)

    async def play_on(self):
        while True:
            await (self.deal() if self.won else self.tap())
            self.look()

    async def _slash(self, command, **options):
        event = await self.player.slash(command, **options)
        await self.player.discord.until(lambda: event.message.buttons)  # past any placeholder
        return event.message


async def gather_crowd(discord, size):
    """Players a quarter of the way into their rounds, a few at a time."""
    crowd = [
        Regular(discord.player(f"Player {number}"), win)
        for number, win in zip(range(size), itertools.cycle(wins()))
    ]
    for first in range(0, size, 20):
        await asyncio.gather(*(r.deal(len(r.win.plays) // 4) for r in crowd[first : first + 20]))
    return crowd


@asynccontextmanager
async def playing(crowd):
    """Everyone taps as fast as they are answered, until the block ends."""
    tasks = [asyncio.create_task(regular.play_on()) for regular in crowd]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task
