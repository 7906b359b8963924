"""Compares a database with what a crowd of players was shown."""

from collections import defaultdict

from bot.storage.locations import locate, open_bulk
from engine.moves import Step


async def audit(url, crowd):
    """Fail unless every shown play is saved, once. Returns how many were saved and not shown."""
    # It opens the file read-only, so the bot's next start still has to recover the log.
    async with open_bulk(locate(url)) as database, database.reading():
        await database.check_integrity()
        rounds = {row["id"]: row for row in await database.fetch("SELECT * FROM rounds")}
        steps = await database.fetch("SELECT round, record FROM steps ORDER BY round, seq")
    logs = defaultdict(list)
    for step in steps:
        logs[step["round"]].append(Step.from_record(step["record"]).play)

    unseen = 0
    for regular in crowd:
        regular.look()
        for number, shown in regular.shown.items():
            row, log, win = rounds[number], logs[number], regular.win
            assert len(log) >= shown, f"Round {number} showed {shown} plays and has {len(log)}"
            assert len(log) <= regular.sent[number], f"Round {number} has a play that nobody made"
            assert log == win.plays[: len(log)], f"Round {number} has other plays than were made"
            assert row["position"] == str(win.positions[len(log)])
            assert row["moves"] == row["logged"] == len(log)
            unseen += len(log) - shown
    return unseen
