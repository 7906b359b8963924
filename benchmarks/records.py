"""
Whether other people's rounds slow a player down, and whether a huge server holds up taps.

    .venv/bin/python -m benchmarks.records [--postgres URL]

It fills two databases, one with ten times the rounds of the other, and deletes them afterwards.
The players who are timed have the same histories in both. Turns alternate between the things
compared, so the ratios hold on a busy machine. No picture is drawn: that would hide a difference.
"""

import argparse
import asyncio
import itertools
import json
import platform
import random
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.model.days import DAY_MS
from bot.model.players import Actor
from bot.model.records import Measure
from bot.model.rounds import Seen
from bot.storage.database import open_database
from bot.storage.interface import BATCH_ROWS, Batch, Bulk
from bot.storage.locations import locate, open_bulk
from engine.cards import MODES
from engine.round import Round
from solver.client import Solver

NOW = 1_790_000_000_000
DAYS = 365
# Ids are as wide as Discord's, since their width decides the size of the indexes.
FIRST_PLAYER, HUGE_SERVER = 10**17, 10**18
TIMED_PLAYERS, THEIR_ROUNDS, SMALL_SERVER = 40, 150, 10
"""Each small server has 10 players, so 1,500 rounds."""
ASKERS = 8

_WIN = json.loads((Path(__file__).parents[1] / "tests/cases/wins.json").read_text())[0]
_LINE: list[str] = _WIN["line"].split()
_INTERACTIONS = itertools.count(10**18)
Record = dict[str, Any]


def home(player: int) -> int:
    """The timed players fill small servers, a tenth of the rest the huge one, and others 50."""
    if player < TIMED_PLAYERS:
        return HUGE_SERVER + 1 + player // SMALL_SERVER
    return HUGE_SERVER + (0 if player % 10 == 0 else 100 + player // 50)


def actor(player: int) -> Actor:
    return Actor(FIRST_PLAYER + player, f"Player {player}", home(player), (), next(_INTERACTIONS))


class Year:
    """A year of play, with 50 rounds a player on average and a few who play far more."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._contests: dict[int, Record] = {}
        self._entries: set[tuple[int, int]] = set()
        self._logged: list[int] = []
        self._crowd = range(TIMED_PLAYERS, size // 50)
        game = Round.deal(int(_WIN["deal"]), _WIN["suits"])
        self._unfinished = str(game.play(" ".join(_LINE[:30])).position)
        self._won = game.play(_WIN["line"])

    def tables(self) -> Iterator[tuple[str, Iterable[Record]]]:
        yield "rounds", self._rounds()
        yield "contests", self._contests.values()
        yield "steps", self._steps()
        everyone = range(self._crowd.stop)
        yield "players", ({"player": FIRST_PLAYER + player} for player in everyone)
        names = (actor(player) for player in everyone)
        yield "names", ({"player": a.id, "guild": a.guild, "name": a.name} for a in names)

    def _rounds(self) -> Iterator[Record]:
        own, others = random.Random(1), random.Random(2)
        timed = TIMED_PLAYERS * THEIR_ROUNDS
        # Spread through the year like anyone's, so that their rows are not side by side on disk.
        turns = {n * self._size // timed: n for n in range(timed)}
        for index in range(self._size):
            at = NOW - DAYS * DAY_MS + index * (DAYS - 1) * DAY_MS // self._size
            if index in turns:
                yield self._round(own, turns[index] % TIMED_PLAYERS, at, index)
            else:
                player = self._crowd[int(len(self._crowd) * others.random() ** 2)]
                yield self._round(others, player, at, index)

    def _round(self, chance: random.Random, player: int, at: int, index: int) -> Record:
        suits = chance.choice((1, 1, 1, 2, 2, 4))
        (kind,) = chance.choices(("random", "chosen", "daily", "challenge"), (75, 8, 14, 3))
        won, ms = chance.random() < 0.6 / suits, chance.randrange(180_000, 1_800_000)
        moves, in_server = chance.randrange(90, 250), chance.random() < 0.9
        guild = home(player) if in_server or home(player) == HUGE_SERVER else None
        left, ranked = chance.choice(("lost", "abandoned")), chance.random() < 0.9
        contest = self._enter(kind, suits, player, at) if kind in ("daily", "challenge") else None
        round_id = at << 20 | index % 2**20
        if won and index % 40 == 0:
            self._logged.append(round_id)
        best = (8, 0, moves, ms, at + ms) if won else (2, moves % 40, moves, ms, at + ms)
        return {
            "id": round_id,
            "player": FIRST_PLAYER + player,
            "guild": guild,
            "kind": kind if contest or kind == "chosen" else "random",
            "suits": suits,
            "number": str(chance.randrange(1, 10**9)),
            "contest": contest and contest["id"],
            "closes_at": contest and contest["closes_at"],
            "position": str(self._won.position) if won else self._unfinished,
            "active_ms": ms,
            "outcome": "won" if won else "playing" if contest else left,
            "outlook": "open",
            "replaced": int(not won and not contest),
            **dict.fromkeys(("moves", "revision", "logged", "head"), moves),
            "started_at": at,
            "acted_at": at + ms,
            "ended_at": at + ms if won or not contest else None,
            "ranked": int(ranked and guild is not None and kind != "chosen"),
            "clean": moves % 2,
            "solver_help": 0,
            "helped": "",
            "trail": "",
            "won_seconds": ms // 1000 if won else None,
            "won_moves": moves if won else None,
            **{
                f"best_{name}": value if contest else None
                for name, value in zip(("runs", "hidden", "moves", "ms", "at"), best, strict=True)
            },
        }

    def _enter(self, kind: str, suits: int, player: int, at: int) -> Record | None:
        """That day's contest, unless the player is in it already."""
        day, guild = at // DAY_MS, home(player) if kind == "challenge" else None
        key = (day * 10 + suits) * 10**7 + (guild - HUGE_SERVER + 1 if guild else 0)
        if (key, player) in self._entries:
            return None
        self._entries.add((key, player))
        contest = {"id": key, "kind": kind, "suits": suits, "number": str(10**19 + key)}
        place = {"guild": guild, "creator": guild and FIRST_PLAYER + player}
        return self._contests.setdefault(key, contest | place | {"closes_at": (day + 1) * DAY_MS})

    def _steps(self) -> Iterator[Record]:
        records = [step.record for step in self._won.history]
        for round_id in self._logged:
            for seq, record in enumerate(records, start=1):
                yield {"round": round_id, "seq": seq, "parent": seq - 1, "record": record}


async def store(database: Bulk, table: str, records: Iterable[Record]) -> None:
    rest = iter(records)
    first = next(rest)

    async def batches() -> AsyncIterator[Batch]:
        yield [tuple(first.values())]
        while batch := [tuple(record.values()) for record in itertools.islice(rest, BATCH_ROWS)]:
            yield batch

    await database.write(table, list(first), batches())


@asynccontextmanager
async def empty_database(server: str | None) -> AsyncIterator[str]:
    if server is None:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/records.db"
        return
    name = f"spiderbot_benchmark_{secrets.token_hex(4)}"
    async with open_bulk(locate(server)) as admin:
        await admin.script(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            await admin.script(f"DROP DATABASE {name} WITH (FORCE)")


async def fill(url: str, size: int) -> None:
    await (await open_database(url)).close()
    async with open_bulk(locate(url), write=True) as database:
        if database.dialect == "sqlite":
            await database.script("PRAGMA cache_size = -500000")
        async with database.writing():
            for table, records in Year(size).tables():
                await store(database, table, records)
        if database.dialect == "postgres":
            await database.script("VACUUM ANALYZE")  # as the server does by itself in time
        counts = []
        for table in ("rounds", "players", "contests", "steps", "rounds WHERE guild = :huge"):
            (row,) = await database.fetch(f"SELECT COUNT(*) AS n FROM {table}", huge=HUGE_SERVER)
            counts.append(row["n"])
    print("{:,} rounds, {:,} players, {:,} contests, {:,} steps; huge server {:,}".format(*counts))


class Visitors:
    """The timed players of one database. Each call takes the next of them, and gives its ms."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._turns: dict[str, Iterator[int]] = defaultdict(itertools.count)
        self._boards: dict[int, tuple[Seen, int]] = {}

    async def tap(self) -> float:
        player = next(self._turns["tap"]) % TIMED_PLAYERS
        seen, played = self._boards.get(player, (None, len(_LINE)))
        if played == len(_LINE):
            order = Order(_WIN["suits"], int(_WIN["deal"]))
            seen, played = (await self._games.dealing.deal(actor(player), order)).seen, 0
        start = time.perf_counter()
        table = await self._games.act(actor(player), typed(_LINE[played]), seen)
        self._boards[player] = table.seen, played + 1
        return _since(start)

    async def stats(self) -> float:
        who = actor(next(self._turns["stats"]) % TIMED_PLAYERS)
        start = time.perf_counter()
        await self._games.records.stats(who)
        await self._games.profiles.get(who)
        await self._games.contests.streak(who.id)
        return _since(start)

    async def leaderboard(self, measure: Measure, player: int | None = None) -> float:
        who = actor(player or next(self._turns[measure]) % TIMED_PLAYERS)
        start = time.perf_counter()
        # One suit and all time: the most rounds that one leaderboard can have to count.
        await self._games.records.leaderboard(who, MODES[0], measure, month=False)
        return _since(start)


def _since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


async def compare_sizes(small: Visitors, large: Visitors) -> None:
    actions: dict[str, tuple[int, Callable[[Visitors], Awaitable[float]]]] = {
        "a tap": (1200, Visitors.tap),
        "/stats": (200, Visitors.stats),
    }
    for measure in Measure:

        def ask(visitors: Visitors, measure: Measure = measure) -> Awaitable[float]:
            return visitors.leaderboard(measure)

        actions[f"small leaderboard, {measure}"] = (120, ask)
    print(f"\n{'Median, ms':32}{'small':>8}{'large':>8}{'ratio':>8}")
    for name, (count, act) in actions.items():
        times: dict[Visitors, list[float]] = {small: [], large: []}
        for turn in range(count):
            for visitors in (small, large) if turn % 2 else (large, small):
                times[visitors].append(await act(visitors))
        before, after = (statistics.median(values) for values in times.values())
        print(f"{name:32}{before:8.2f}{after:8.2f}{after / before:8.2f}")


async def beside_huge_server(visitors: Visitors) -> None:
    """Time others while eight of the huge server's players ask for leaderboards without pause."""
    member = TIMED_PLAYERS + 10
    print("\nThe huge server's leaderboards, median ms")
    counts = []
    for measure in Measure:
        alone = [await visitors.leaderboard(measure, member) for _ in range(9)]
        counts.append(statistics.median(alone))
        print(f"{measure:32}{counts[-1]:8.0f}")

    async def keep_asking(first: int, done: asyncio.Event) -> None:
        for measure in itertools.islice(itertools.cycle(Measure), first, None):
            if done.is_set():
                return
            await visitors.leaderboard(measure, member)

    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for askers in (0, ASKERS) * 8:
        done = asyncio.Event()
        asking = asyncio.gather(*(keep_asking(first, done) for first in range(askers)))
        for turn in range(150):
            await asyncio.sleep(0.005)
            times["a tap", askers].append(await visitors.tap())
            if turn % 10 == 0:
                times["small leaderboard", askers].append(await visitors.leaderboard(Measure.WINS))
        done.set()
        await asking
    print(f"\n{'Beside them, ms':32}{'median':>8}{'99%':>8}{'worst':>8}")
    for (name, askers), values in sorted(times.items()):
        middle, high = statistics.median(values), statistics.quantiles(values, n=100)[-1]
        print(f"{f'{name}, {askers} asking':32}{middle:8.2f}{high:8.2f}{max(values):8.2f}")
    quiet, busy = (statistics.median(times["a tap", askers]) for askers in (0, ASKERS))
    lost = (busy - quiet) / statistics.mean(counts)
    # With no core to spare, other work can double a tap's time. One that queued behind a
    # leaderboard would lose most of that leaderboard's time.
    print(f"A tap takes {busy / quiet:.2f} times as long")
    print(f"It loses {lost:.0%} of a leaderboard's time")


async def run(size: int, server: str | None) -> None:
    print(f"Python {platform.python_version()}, {'PostgreSQL' if server else 'SQLite'}")
    async with AsyncExitStack() as stack:
        visitors = []
        for rounds in (size // 10, size):
            url = await stack.enter_async_context(empty_database(server))
            await fill(url, rounds)
            database = await open_database(url)
            stack.push_async_callback(database.close)
            visitors.append(Visitors(Games(database, Solver(0), lambda: NOW / 1000)))
        small, large = visitors
        await compare_sizes(small, large)
        await beside_huge_server(large)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time play against the number of stored rounds.")
    parser.add_argument("--rounds", type=int, default=1_000_000, help="in the larger database")
    parser.add_argument("--postgres", metavar="URL", help="a server that may create databases")
    options = parser.parse_args()
    if options.rounds < 100_000:
        parser.error("--rounds must be at least 100000, to leave room for the timed players")
    asyncio.run(run(options.rounds, options.postgres))


if __name__ == "__main__":
    main()
