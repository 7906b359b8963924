"""The real process deals a ranked round, and nothing that it sends or logs has the number."""

import json

from engine import Round
from tests.e2e.crowd import seen
from tests.samples import lay_out, winning_line
from tests.standin import BotProcess
from tests.storage.notes import opened


async def test_a_ranked_deal_is_won_with_its_number_unseen_until_the_end(
    discord, ann, tmp_path, database_url
):
    *line, last = winning_line(1)
    async with BotProcess(discord, tmp_path, DATABASE_URL=database_url) as bot:
        board = (await ann.slash("deal", suits=1)).message
        async with opened(database_url) as database:
            number = (await database.quick.fetch_one("SELECT number FROM rounds"))["number"]
            # The number is truly random, so the cards are swapped for some whose win is known.
            await lay_out(database, seen(board).round, Round.deal(1, 1).position)

        await ann.tap(board, "More")
        await ann.tap(board, "Show deal number")
        await ann.tap(board, "Keep ranking")
        await ann.tap(board, "Hint")
        await ann.slash("move", moves=" ".join(line))
        for command in ("board", "history", "stats", "leaderboard", "mydata"):
            await ann.slash(command)
        files = [file.data for message in ann.messages for file in message.attachments]
        sent = json.dumps([request.body for request in discord.requests]) + bot.logs
        assert "number still secret" in sent
        assert (len(number), number in sent, number.encode() in b"".join(files)) == (20, 0, 0)

        won = (await ann.slash("move", moves=last)).message
        assert ("You won" in won.text, f"Deal #{number}" in won.text) == (True, True)
        assert "1 win" in (await ann.slash("leaderboard")).message.text
    assert bot.errors == []
