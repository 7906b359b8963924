"""
How well a server's rating finds out who is stronger.

    .venv/bin/python -m benchmarks.rating [--seeds 5] [--races 30] [--field 4] [--races-a-day 3]

Twelve players, three of each strength, race in two suits through the bot's own use cases. A
strength is the share of a player's moves that follow a suggestion; the others are any legal move.
Each race draws its field at random. The figure is Spearman's correlation of rating with strength,
which ties in strength hold to 0.97 at most.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Sequence
from statistics import correlation
from unittest.mock import patch

from benchmarks.rig import machine, spread
from bot.games.contests.races import COUNTDOWN_MS, RACE_MS
from bot.games.players.skill import START
from bot.games.round.actions import typed
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.races import RACE_MOVES
from bot.storage.database import open_database
from engine.deals import deal
from engine.gestures import plays_of
from engine.moves import DRAW, Play
from engine.position import Position
from engine.ranking import choices
from engine.view import View
from solver.client import Solver

SERVER = 1
STRENGTHS = {Actor(number + 1, f"Player {number}", SERVER): number % 4 / 3 for number in range(12)}


def next_plays(view: View, strength: float, chance: random.Random) -> Sequence[Play]:
    """Nothing, if the player sees no way on."""
    if chance.random() >= strength:
        return [chance.choice(legal)] if (legal := view.legal_moves) else []
    if greens := [play for play, green in choices(view) if green]:
        play = chance.choice(greens)
        return plays_of(play)
    if view.can_draw:
        return [DRAW]
    return next_plays(view, 0, chance)


def line(position: Position, strength: float, chance: random.Random) -> str:
    """A whole race, each move chosen from what the player can see."""
    played: list[Play] = []
    while len(played) < RACE_MOVES and (plays := next_plays(position.view, strength, chance)):
        for play in plays[: RACE_MOVES - len(played)]:
            position, _ = position.apply(play)
            played.append(play)
    return " ".join(map(str, played))


def mid_ranks(values: Sequence[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


async def season(seed: int, args: argparse.Namespace, folder: str) -> float:
    chance, now = random.Random(seed), 1_800_000_000.0
    database = await open_database(f"sqlite:///{folder}/{seed}.db")
    games = Games(database, Solver(0), lambda: now)
    try:
        for race in range(1, args.races + 1):
            host, *guests = chance.sample(list(STRENGTHS), args.field)
            number = chance.randrange(10**19, 10**20)
            with patch("bot.games.contests.entering.random_number", return_value=number):
                contest = (await games.races.open(host, 2)).contest
            for guest in guests:
                await games.races.join(guest, contest)
            await games.races.start(host, contest)
            now += COUNTDOWN_MS / 1000
            for actor in (host, *guests):
                table = await games.races.play(actor, contest)
                moves = line(deal(number, 2), STRENGTHS[actor], chance)
                table = await games.act(actor, typed(moves), table.seen)
                assert table.moves == len(moves.split()), table.news
            now += RACE_MS / 1000 + (86_400 if race % args.races_a_day == 0 else 0)
        found = [await games.ratings.of(SERVER, actor.id) for actor in STRENGTHS]
    finally:
        await database.close()
    ratings = [one.rating if one else START for one in found]
    figure = correlation(mid_ranks(ratings), mid_ranks(list(STRENGTHS.values())))
    print(
        f"Seed {seed}: {figure:.2f}. Weakest first:", *(ratings[n::4] for n in range(4)), flush=True
    )
    return figure


async def main() -> None:
    parser = argparse.ArgumentParser(description="Compare ratings with known strengths.")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--races", type=int, default=30)
    parser.add_argument("--field", type=int, choices=range(2, 13), default=4)
    parser.add_argument("--races-a-day", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = [await season(seed, args, folder) for seed in range(args.seeds)]
    print(f"Rank correlation: {spread(figures)}\n{machine()}")


if __name__ == "__main__":
    asyncio.run(main())
