"""What an earlier release could have stored, and its kept database happens not to hold."""

import json
from contextlib import asynccontextmanager

from bot.games.coach.puzzle_book import puzzle
from bot.model.records import Measure, PuzzleOutcome
from bot.storage.database import open_database
from bot.storage.locations import locate, open_bulk
from bot.storage.migrations.migrate import migrate
from bot.storage.queries.rounds import read_advice
from bot.words.reasons import say
from engine import Round
from tests.games.records.club import AWAY, HOME, Club, Player

LAST_MIGRATION_OF_1_1_0 = 8
SUITS = ("spades", "hearts", "diamonds", "clubs")
REASONS_OF_1_0_0 = [
    *(f"{aim} {suit}" for aim in ("finishes a run of", "joins the") for suit in SUITS),
    *(f"prepares to {aim} {suit}" for aim in ("finish a run of", "join the") for suit in SUITS),
    *(f"{aim} column {n}" for aim in ("empties", "prepares to empty") for n in (1, 10)),
    *(f"fills column {n}, so that you can draw" for n in (1, 10)),
    *("turns a card", "prepares to turn a card", "tidies up before the draw"),
    *("puts the cards in better order", "no move is worth more than a draw"),
    *("nothing useful is left: draw", "leads nowhere", "leads nowhere that can be seen"),
    "the solver's winning line",
]


def stored_round(number, **columns):
    zero = "moves active_ms replaced revision logged head started_at acted_at solver_help clean"
    row = {"id": number, "player": 1, "guild": HOME, "kind": "random", "suits": 1, "number": "1"}
    row |= {"position": str(Round.deal(1, 1).position), "outcome": "playing", "outlook": "open"}
    return row | dict.fromkeys(zero.split(), 0) | {"ranked": 1, "helped": "", "trail": ""} | columns


@asynccontextmanager
async def upgraded(url, **tables):
    async with open_bulk(locate(url), write=True) as old, old.writing():
        await migrate(old, 0, LAST_MIGRATION_OF_1_1_0)
        for table, rows in tables.items():
            for row in rows:
                sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
                await old.execute(sql, **row)
    database = await open_database(url, backups=False)
    try:
        yield Club(database)
    finally:
        await database.close()


async def test_every_reason_for_a_hint_that_was_stored_in_english_still_reads(database_url):
    hints = [[["67x1", "d"], reason, "nowhere" not in reason] for reason in REASONS_OF_1_0_0]
    as_codes = [[["d"], ["join", {"suit": "H"}], True]]
    rounds = [
        stored_round(number, advice=json.dumps({"hints": each, "shown": 0, "winning": False}))
        for number, each in enumerate([hints, as_codes])
    ]
    async with upgraded(database_url, rounds=rounds) as club:
        old, new = await club.database.quick.fetch("SELECT advice FROM rounds ORDER BY id")
    found = [[say(hint.reason), hint.useful] for hint in read_advice(old["advice"]).hints]
    assert found == [hint[1:] for hint in hints]
    assert new["advice"] == rounds[1]["advice"]


async def test_each_servers_boards_are_as_they_were_and_open_rounds_end_as_they_began(database_url):
    rounds = []
    for guild in (HOME, AWAY):
        for kind, outcome in [("strict", "won"), ("random", "lost"), ("random", "won")] * 2:
            at = len(rounds) + 1
            rounds.append(stored_round(at, guild=guild, kind=kind, outcome=outcome, ended_at=at))
    rounds += [stored_round(20), stored_round(21, guild=AWAY), stored_round(22, kind="strict")]
    guilds = [{"guild": HOME, "strict_ranks": 0}, {"guild": AWAY, "strict_ranks": 1}]

    async with upgraded(database_url, rounds=rounds, guilds=guilds) as club:
        friendly, strict = Player(club, 1, "Ann", HOME), Player(club, 1, "Ann", AWAY)
        assert (await friendly.leaders(), await strict.leaders()) == ([("", 4)], [("", 2)])
        assert await strict.leaders(Measure.STREAK) == [("", 2)]

        for round_id, number, ranks in [(20, 1, True), (21, 1, False), (22, None, True)]:
            table = await club.games.look(friendly.actor, round_id)
            assert (table.number, table.ranks, (await friendly.follow()).ranks) == (
                number,
                ranks,
                ranks,
            )
        assert (await friendly.leaders(), await strict.leaders()) == ([("Ann", 6)], [("", 2)])


async def test_puzzles_stay_solved_and_those_whose_answer_was_seen_never_count(database_url):
    row = {"player": 1, "suits": 1, "ended_at": 1}
    rows = [row | {"puzzle": 1, "solved": 1}, row | {"puzzle": 2, "solved": 0}]
    async with upgraded(database_url, puzzles=rows) as club:
        actor = Player(club, 1, "Ann", HOME).actor
        again = await club.games.puzzling.play(actor, 1, 2, puzzle(1, 2).line)
        assert again.outcome is PuzzleOutcome.ANSWER_SEEN
        assert await club.games.puzzling.record(1) == (1, 0, 0)
