"""
Another player's median tap while one player floods a single action, against a calm tap.

    .venv/bin/python -m benchmarks.flood [KIND ...] [--seconds 3] [--rate 50] [--solver]

The bot is a real process. It is restarted for each kind, so no earlier flood is left waiting, and
the flooder has their whole burst to spend.
In chat they send `--rate` actions a second, answered or not; on the web, as many as they can.
`--solver` adds the kinds that need it.
"""

import argparse
import asyncio
import itertools
import re
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import aiohttp

from benchmarks.rig import machine, running
from bot.screens.controls import Control, Verb
from bot.web.server import COOKIE
from engine.moves import Move
from tests.e2e.crowd import Regular, Win, seen, wins
from tests.standin import BotProcess, StandIn
from tests.web.conftest import free_port

_STEPS = 2000
_TAP_GAP = 0.04
_WEB_LANES = 8
_PATIENCE = 300
"""Seconds, for the first review of a long round by a solver that has yet to be compiled."""
_players = itertools.count()


@cache
def _back_and_forth() -> tuple[Win, int, str]:
    """A win, a step of it, and a line of 400 moves that leads back to that step's position."""
    for win in wins():
        for start, position in enumerate(win.positions[:10]):
            for move in position.view.card_moves:
                there, back = position.apply(move)[0], Move(move.target, move.source, move.size)
                if back in there.view.card_moves and there.apply(back)[0] == position:
                    return win, start, " ".join([f"{move} {back}"] * 200)
    raise LookupError("No recorded win has such a position.")


@dataclass
class Flooder:
    regular: Regular
    http: aiohttp.ClientSession
    address: str
    long_round: int = 0
    steps: int = 0
    cookie: str = ""
    turns: Any = field(default_factory=lambda: itertools.cycle((True, False)))
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def slash(self, command: str, **options: object) -> Any:
        return await self.regular.player.slash(command, **options)

    async def press(self, verb: Verb, *args: int, on: tuple[int, int] | None = None) -> Any:
        player, board = self.regular.player, self.regular.board
        control = Control(verb, player.id, *(on or seen(board)), args)
        board = player.messages[-1] if board.deleted else board
        sent = await player.press(board, str(control), wait=False)
        return await sent.answered(_PATIENCE)

    async def play_long_round(self) -> None:
        _, start, line = _back_and_forth()
        for _ in range(_STEPS // 400):
            self.regular.board = (await self.slash("move", moves=line)).message
        self.long_round, self.steps = self.regular.round, start + _STEPS
        assert f" {self.steps} moves" in self.regular.board.text.replace(",", "")

    async def leave_long_round(self) -> None:
        self.regular.board = (await self.press(Verb.DEAL, 1, 1)).message

    async def on_review(self, verb: Verb, *args: int) -> Any:
        return await self.press(verb, *args, on=(self.long_round, self.steps))

    async def finish(self) -> None:
        if not self.busy.locked():
            async with self.busy:
                win, on = self.regular.win, seen(self.regular.board) or (0, 0)
                await self.press(Verb.DEAL, win.suits, int(win.deal), on=on)
                self.regular.board = (await self.slash("move", moves=win.line(0, -3))).message
                await self.press(Verb.FINISH)

    async def sign_in(self) -> None:
        tap = await self.press(Verb.BROWSER)
        await self.regular.player.discord.until(lambda: tap.followups)
        (secret,) = re.findall(r"/#(.*)>", tap.followups[0].text)
        origin = {"Origin": self.address}
        async with self.http.post(f"{self.address}/enter", data=secret, headers=origin) as answer:
            self.cookie = answer.cookies[COOKIE].value

    async def load_page(self) -> None:
        async with self.http.get(self.address) as answer:
            await answer.read()

    async def send(self, request: dict[str, object], times: int = 2000) -> None:
        """On a socket that ignores refusals, and is opened again whenever it is closed."""
        headers = {"Origin": self.address, "Cookie": f"{COOKIE}={self.cookie}"}
        async with self.http.ws_connect(f"{self.address}/table", headers=headers) as socket:
            for _ in range(times):
                await socket.send_json(request)
            for _ in range(times):
                if (await socket.receive()).type is not aiohttp.WSMsgType.TEXT:
                    return


Action = Callable[[Flooder], Awaitable[Any]]

IN_CHAT: dict[str, Action] = {
    "board": lambda f: f.slash("board"),
    "refused": lambda f: f.slash("move", moves="nonsense"),
    "long-line": lambda f: f.slash("move", moves="d u " * 499),
    "finish": Flooder.finish,
    "hint": lambda f: f.slash("hint"),
    "auto": lambda f: f.slash("auto"),
    "deal": lambda f: f.slash("deal"),
    "puzzle": lambda f: f.slash("puzzle", suits=4),
    "stats": lambda f: f.slash("stats"),
    "leaderboard": lambda f: f.slash("leaderboard"),
    "suggest-moves": lambda f: f.regular.player.autocomplete("move", "moves", ""),
    "suggest-zones": lambda f: f.regular.player.autocomplete("daily", "zone", "san"),
}
ON_THE_WEB: dict[str, Action] = {
    "web-page": Flooder.load_page,
    "web-connect": lambda f: f.send({}, times=0),
    "web-nonsense": lambda f: f.send({"do": "nonsense"}),
    "web-stats": lambda f: f.send({"do": "stats"}),
}
IN_A_LONG_ROUND: dict[str, Action] = {
    "jump": lambda f: f.slash("undo" if next(f.turns) else "redo", steps=_STEPS),
    "points": lambda f: f.press(Verb.POINTS),
    "go-to": lambda f: f.press(Verb.GO_TO, 0 if next(f.turns) else f.steps),
    "mydata": lambda f: f.slash("mydata"),
}
AFTER_A_LONG_ROUND: dict[str, Action] = {
    "practise": lambda f: f.on_review(Verb.PRACTISE, _STEPS),
    "review-page": lambda f: f.on_review(Verb.REVIEW_PAGE, 0),
    "replay": lambda f: f.on_review(Verb.REPLAY, _STEPS),
}
KINDS = IN_CHAT | ON_THE_WEB | IN_A_LONG_ROUND | AFTER_A_LONG_ROUND
_NEED_THE_SOLVER = {"review-page", "replay"}


async def _median_tap(discord: StandIn, seconds: float) -> float:
    """In milliseconds. A slow tap also stands for those that would have been made meanwhile."""
    player, taken = discord.player(f"Player {next(_players)}"), []
    board = (await player.slash("deal", number="1")).message
    labels, end = itertools.cycle(("Draw", "Undo")), time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        await player.tap(board, next(labels))
        took = time.monotonic() - began
        taken += [took] * (1 + int(took / _TAP_GAP))
        await asyncio.sleep(_TAP_GAP - took)
    return 1000 * statistics.median(taken)


async def _flooded(kind: str, flooder: Flooder, seconds: float, rate: float) -> float:
    end = time.monotonic() + seconds

    async def once() -> None:
        # A flooder may be left waiting, be turned away, or find a refusal where a board was.
        with suppress(AssertionError, TimeoutError, IndexError, aiohttp.ClientError, OSError):
            await KINDS[kind](flooder)

    async def lane() -> None:
        while time.monotonic() < end:
            await once()

    async def steadily() -> None:
        async with asyncio.TaskGroup() as sent:
            for _ in range(int(seconds * rate)):
                sent.create_task(once())
                await asyncio.sleep(1 / rate)

    floods = [lane() for _ in range(_WEB_LANES)] if kind in ON_THE_WEB else [steadily()]
    flood = asyncio.gather(*floods)
    try:
        return await _median_tap(flooder.regular.player.discord, seconds)
    finally:
        flood.cancel()
        with suppress(asyncio.CancelledError):
            await flood


async def _prepared(
    kind: str, bot: BotProcess, http: aiohttp.ClientSession, address: str
) -> Flooder:
    win, start, _ = _back_and_forth()
    flooder = Flooder(await Regular(bot.discord.player(kind), win).deal(start), http, address)
    if kind in ON_THE_WEB:
        await flooder.sign_in()
    elif kind not in IN_CHAT:
        await flooder.play_long_round()
    return flooder


def _fate(flooder: Flooder, before: int) -> str:
    player = flooder.regular.player
    since = list(player.discord.interactions.values())[before:]
    sent = [one for one in since if one.user is player.user]
    texts = [one.message.text for one in sent if one.message]
    return f"{len(sent):12}  {sum('too fast' in text for text in texts):8}"


async def measure(kinds: list[str], seconds: float, rate: float, solver: bool) -> None:
    address = f"http://127.0.0.1:{(port := free_port())}"
    async with (
        running(WEB_URL=address, WEB_PORT=port, SOLVER_WORKERS=int(solver)) as bot,
        aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http,
    ):
        print(f"{'':14}  calm, ms  flooded, ms  ratio  sent in chat  too fast")
        for kind in kinds:
            flooder = await _prepared(kind, bot, http, address)
            await bot.kill()
            await bot.start()
            if kind in AFTER_A_LONG_ROUND:
                await flooder.leave_long_round()
                first = (await KINDS[kind](flooder)).message
                assert first.attachments, f"It was refused, which measures too little: {first.text}"
            calm = await _median_tap(bot.discord, seconds / 4)
            before = len(bot.discord.interactions)
            median = await _flooded(kind, flooder, seconds, rate)
            figures = f"{calm:8.1f}  {median:11.1f}  {median / calm:5.1f}"
            print(f"{kind:14}  {figures}  {_fate(flooder, before)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="What one player's flood costs the others.")
    parser.add_argument("kinds", nargs="*", help=f"by default, all of: {', '.join(KINDS)}")
    parser.add_argument("--seconds", type=float, default=3, help="of each flood")
    parser.add_argument("--rate", type=float, default=50, help="actions a second, in chat")
    parser.add_argument("--solver", action="store_true", help="run with a solver")
    args = parser.parse_args()
    if unknown := set(args.kinds) - KINDS.keys():
        parser.error(f"there is no kind named {', '.join(unknown)}")
    wanted = args.kinds or KINDS
    kinds = [k for k in KINDS if k in wanted and (args.solver or k not in _NEED_THE_SOLVER)]
    asyncio.run(measure(kinds, args.seconds, args.rate, args.solver))
    print(machine())


if __name__ == "__main__":
    main()
