"""
Keep a database of this release, which every later release must open.

    .venv/bin/python -m tests.releases.make

It plays three days through the use cases, with the real solver and random deals, and writes
`spiderbot.db` and `recorded.json` to a folder named for the version. Run it once for a release.
"""

import asyncio
import hashlib
import json
import shutil
import sys
import tempfile
import tomllib
from dataclasses import replace
from pathlib import Path

from bot.games.coach.puzzle_book import puzzle
from bot.games.round.actions import RESTART, AskSolver, PlayHint, SetMark, Undo, typed
from bot.games.round.dealing import Order
from bot.model.races import Strength
from bot.storage.database import open_database
from bot.storage.migrations.migrate import migrations
from engine.grades import Grade
from solver.client import Solver
from tests.games.records.club import AWAY, DAY, DEAD_END, DM, FIVE_DRAWS, HOME, HOUR, LOSER, Club
from tests.releases.answers import answers, board

FOLDER = Path(__file__).parent
THIRD = 7003
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Zoë 🕷")


def digests(dialect):
    """Of the text, so that a checkout with other line endings agrees."""
    return [
        [path.name, hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()]
        for path in migrations(dialect)
    ]


class Story:
    def __init__(self, club, solver):
        self.club, self.games, self.solver = club, club.games, solver
        self.people = {name: club.player(name) for name in NAMES}
        self.rounds, self.contests, self.lines = {}, {}, {}

    def keep(self, name, table):
        self.rounds[name] = table

    async def line(self, table):
        """A win from the start of a round that has had no move yet."""
        saved = await self.club.saved(table)
        if saved.number not in self.lines:
            answer = await self.solver.solve(saved.position, seconds=60, player=saved.player)
            assert answer.line, "The solver found no win this time: run the script again."
            self.lines[saved.number] = [str(play) for play in answer.line]
        return self.lines[saved.number]

    async def play(self, player, table, start=0, stop=None):
        line = await self.line(table)
        self.club.wait(20 + 7 * len(self.rounds) % 90)
        return await player.play(" ".join(line[start:stop]))

    async def deal(self, player, suits=1, private=None):
        order = Order(suits, private=private, winnable=True)
        table = await self.games.dealing.deal(player.actor, order)
        if table.news.question:
            table = await self.games.dealing.deal(player.actor, order, table.seen)
        await self.line(table)
        return table

    async def win(self, name, player, suits=1):
        self.keep(name, await self.play(player, await self.deal(player, suits)))

    async def hints(self, player, count):
        table = await self.deal(player)
        for step in range(count):
            await player.hint(sure=True)
            await self.play(player, table, step, step + 1)
        return table

    async def last_month(self):
        ann, bob, cat = (self.people[name] for name in NAMES[:3])
        await self.win("clean win", ann)
        await self.win("win before a fresh start", bob.at(AWAY))
        await self.games.moderation.start_afresh(AWAY)
        await self.win("win in two suits", bob.at(AWAY, name="Captain"), suits=2)
        await self.win("win in four suits, in a direct message", ann.at(DM), suits=4)

        daily = await ann.daily()
        self.keep("closed daily, won", await self.play(ann, daily))
        self.keep("closed daily, unfinished", await self.play(bob, await bob.daily(), stop=40))
        challenge = await bob.challenge()
        self.contests |= {"closed daily": daily.contest.id, "closed challenge": challenge}
        self.keep("closed challenge, won", await self.play(bob, await bob.join(challenge)))
        late = await cat.join(challenge)
        await self.play(cat, late, stop=30)
        self.club.wait(DAY)
        self.keep("closed challenge, won too late", await self.play(cat, late, start=30))

    async def ended_rounds(self):
        ann, bob, cat, dan = (self.people[name] for name in NAMES[:4])
        self.keep("closed daily, one move", await self.play(ann, await ann.daily(), stop=1))
        self.keep("win with a hint", await self.play(ann, await self.hints(ann, 1), start=1))
        self.keep("abandoned", await self.play(bob, await self.deal(bob), stop=10))
        self.keep("win with too much help", await self.play(bob, await self.hints(bob, 4), start=4))
        self.keep("lost and left", await cat.lose(chosen=True))
        self.keep("chosen win", await cat.win(chosen=True))
        await self.win("win of a removed player", dan)
        await self.games.moderation.set_removed(HOME, dan.id, removed=True)

    async def open_contests(self):
        ann, bob, cat, eve = (self.people[name] for name in ("Ann", "Bob", "Cat", "Eve"))
        daily = await ann.daily()
        self.keep("open daily, won", await self.play(ann, daily))
        self.keep("open daily, in play", await self.play(bob, await bob.daily(), stop=35))
        away = cat.at(DM)
        self.keep("open daily, in a direct message", await away.daily())
        challenge = await eve.challenge(suits=2)
        self.contests |= {"open daily": daily.contest.id, "open challenge": challenge}
        await self.play(ann, await ann.join(challenge), stop=25)
        self.keep("open challenge, undone", await ann.play("u u u"))
        await self.play(eve, await eve.join(challenge), stop=5)
        await eve.daily()
        await eve.erase()

    async def open_rounds(self):
        ann, fay, gus, hal, ida, jo, kit, zoe = (self.people[n] for n in ("Ann", *NAMES[5:]))
        await self.win("win under a name beyond ASCII", zoe)
        self.keep("fresh", await self.deal(zoe, suits=4, private=True))
        table = await self.deal(fay, suits=2)
        await fay.play("d d u u")
        self.keep("in play", await self.play(fay, table, stop=50))
        await self.deal(gus)
        await self.games.act(gus.actor, PlayHint())
        self.keep("stored hint", await gus.hint())
        await self.play(hal, await self.deal(hal), stop=-12)
        self.keep("solver line", (await self.games.act(hal.actor, AskSolver(sure=True))))
        for name, player, number in (("lost", ida, LOSER), ("dead end", jo, DEAD_END)):
            await player.deal(number, chosen=True)
            self.keep(name, await player.play(FIVE_DRAWS))
        self.keep("in a direct message", await self.deal(kit.at(DM)))

        await self.games.profiles.set(
            ann.actor, two_taps=True, four_colour=True, theme="dark", text_board=True
        )
        await self.games.profiles.set(kit.actor, private_boards=True)
        await self.games.moderation.choose_channels(AWAY, [10, 11])

    async def a_third_server(self):
        lu, max_ = (
            self.club.player(name, THIRD).at(THIRD, channels=(30,)) for name in ("Lu", "Max")
        )
        self.people |= {"Lu": lu, "Max": max_}
        await self.games.moderation.choose(THIRD, "shrink_idle", on=True)
        await self.games.schedules.change(
            lu.actor, on=True, channel=30, zone="Pacific/Auckland", suits=2, language="ja"
        )
        await self.games.profiles.set(lu.actor, language="de")
        await self.games.schedules.set_own_zone(lu.id, "Europe/London")

        table = await self.deal(lu)
        await self.play(lu, table, stop=20)
        await self.games.act(lu.actor, SetMark())
        await self.play(lu, table, 20, 30)
        in_browser = replace(lu.actor, in_browser=True)
        self.keep("secret, marked and undone", await self.games.act(in_browser, Undo(4)))
        await self.games.browsing.enter(await self.games.browsing.link(lu.actor))

        shared = await self.games.together.sit_down(lu.actor, 1, take_turns=True)
        for player, action in ((lu, typed("d")), (max_, typed("d")), (max_, RESTART)):
            shared = await self.games.act(player.actor, action, shared.seen)
        await self.games.puzzling.answer(max_.actor, 1, 1, 0)
        self.keep("graded", await self.games.dealing.deal(max_.actor, Order(2, grade=Grade.HARD)))
        await self.line(self.rounds["graded"])

    async def races_and_coaching(self):
        ned, oz = (self.club.player(name, THIRD) for name in ("Ned", "Oz"))
        self.people |= {"Ned": ned, "Oz": oz}
        await self.win("struck win", oz)
        await self.games.moderation.set_struck(
            THIRD, oz.id, self.rounds["struck win"].id, struck=True
        )
        await self.games.reviewing.review(oz.actor, self.rounds["struck win"].id)
        await self.games.puzzling.play(oz.actor, 1, 1, puzzle(1, 1).line)
        await self.games.puzzling.give_up_try(oz.actor, 1, 2)

        race = self.contests["finished race"] = await ned.race(oz)
        for player in (ned, oz):
            table = await self.games.races.play(player.actor, race)
            self.keep(f"race won by {player.name}", await self.play(player, table))
        table = await self.games.races.against_bot(ned.actor, 1, Strength.CASUAL)
        self.keep("race against the bot", await self.play(ned, table))

    async def tell(self):
        self.club.wait_until("2027-01-31 12:00")
        await self.last_month()
        await self.ended_rounds()
        self.club.wait(DAY + HOUR)
        await self.open_contests()
        await self.open_rounds()
        await self.a_third_server()
        await self.races_and_coaching()
        await self.games.pool.refill()

        fay = self.people["Fay"]
        last_tap = fay.actor
        await self.games.act(last_tap, typed("u"))
        await self.games.profiles.swap_board(fay.id, 10, 20)
        await self.games.remember("commands:1", "as synced")
        players = {name: person.id for name, person in self.people.items()}
        pool = await self.club.database.quick.fetch("SELECT * FROM winnable_deals")
        return {
            "now": self.club.now,
            "migrations": {dialect: digests(dialect) for dialect in ("sqlite", "postgres")},
            "players": players,
            "contests": self.contests,
            "last interaction": last_tap.interaction,
            "pool": [int(row["number"]) for row in pool],
            "rounds": {name: await self.describe(saved) for name, saved in self.rounds.items()},
            "answers": await answers(self.games, players, self.contests),
        }

    async def describe(self, kept):
        saved = await self.club.saved(kept)
        (owner,) = (one for one in self.people.values() if one.id == saved.player)
        table = await self.games.look(owner.actor, saved.id)
        return {
            "id": saved.id,
            "player": owner.name,
            "deal": [saved.number, saved.suits],
            "win": None if table.over else " ".join(self.lines.get(saved.number, ())),
            "board": board(table, saved),
        }


def written(recorded):
    """JSON with a line for each round and each answer."""

    def pairs(mapping, write):
        lines = (f"{json.dumps(key)}: {write(value)}" for key, value in mapping.items())
        return "{\n" + ",\n".join(lines) + "\n}"

    def part(value):
        return pairs(value, json.dumps) if isinstance(value, dict) else json.dumps(value)

    return pairs(recorded, part) + "\n"


async def make(path):
    database, solver = await open_database(f"sqlite:///{path}"), Solver(1)
    try:
        club = Club(database, solver)
        club.games.searches.patience = None
        await club.games.pool.refill()
        return await Story(club, solver).tell()
    finally:
        await solver.close()
        await database.close()


def main():
    project = tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    folder = FOLDER / project["project"]["version"]
    if folder.exists():
        sys.exit(f"{folder} exists, and a released database is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "spiderbot.db")
        recorded = asyncio.run(make(path))
        folder.mkdir()
        shutil.copyfile(path, folder / path.name)
    (folder / "recorded.json").write_text(written(recorded), encoding="utf-8")


if __name__ == "__main__":
    main()
