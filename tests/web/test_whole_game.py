"""The browser has what chat has: contests, puzzles, the shared table, and one's data."""

import base64
import json
from dataclasses import replace

import pytest

from bot.games.coach.puzzle_book import puzzle
from bot.games.round.actions import typed
from bot.model.days import date_of
from bot.model.races import Strength
from bot.web.server import COOKIE
from bot.web.tab import CloseCode
from bot.words.races import STRENGTHS
from engine.moves import DRAW
from engine.puzzles import quiet_moves
from tests.samples import saved, winning_line
from tests.web.site import ANN, BOB, Wire, labels, offered, text, unisolated
from tests.web.sitter import faces

LINE = winning_line(1)
ANN_HERE, BOB_HERE = (replace(actor, channels=(700,)) for actor in (ANN, BOB))


@pytest.fixture(autouse=True)
def deal_one(monkeypatch):
    for module in ("contests.entering", "round.deal_pool", "round.dealing", "shared.starting"):
        monkeypatch.setattr(f"bot.games.{module}.random_number", lambda **_: 1)


async def test_a_won_daily_deal_gives_ones_place_the_standings_and_share(site, connect, clock):
    await site.deal()
    ann = await connect()
    await ann.more("Daily deal", "1 suit")
    await site.games.act(ANN, typed(" ".join(LINE)))
    await ann.until(lambda table: table["won"])
    won = {"table": ann.table}
    assert "Your place so far: 1." in text(ann.table["ending"])
    assert labels(won)[:3] == ["New deal", "Standings", "Share"]
    assert "(you)" in text((await ann.choose(won, "Standings"))["sheet"])
    shared = (await ann.choose(won, "Share"))["sheet"]["blocks"][-1]["text"]
    assert f"Daily, 1 suit · {date_of(int(clock()) // 86_400)}\n{'🟩' * 8}\nwon" in shared
    assert "Deal #" not in "".join(ann.heard[2:])


async def test_a_player_who_comes_back_stays_signed_in_for_each_days_deal(site, http, clock):
    await site.deal()
    cookie, rounds = await site.cookie(), set()
    for _ in range(3):
        ann = await Wire.open(http, site.here, cookie)
        assert ann.socket._response.cookies[COOKIE].value == cookie
        await ann.ask("look")
        await ann.more("Daily deal", "1 suit")
        assert ann.table["ranking"].startswith("Ranked")
        rounds.add(ann.table["round"])
        await ann.socket.close()
        clock.seconds += 20 * 86_400
    assert len(rounds) == 3


async def test_a_challenge_is_joined_and_leaderboards_are_read(site, connect):
    await site.deal()
    ann = await connect()
    assert "/challenge" in text((await ann.more("Challenges"))["sheet"])
    await site.games.contests.challenge(BOB, 2)
    listed = await ann.more("Challenges")
    assert "Bob" in text(listed["sheet"])
    await ann.choose(listed, "Play")
    assert ann.table["title"].startswith("Challenge, 2 suits")
    await ann.move(DRAW)
    assert "Ann" in text((await ann.more("Standings"))["sheet"])
    assert "Fewest moves" in (await ann.more("Leaderboards", "Fewest moves"))["sheet"]["title"]


async def test_a_puzzle_is_played_on_the_table_and_outlasts_a_reload(site, connect):
    own, found = await site.deal(line="d"), puzzle(2, 1)
    ann, view = await connect(), found.position.view
    await ann.more("Puzzles", "2 suits")
    assert (ann.table["study"], ann.table["columns"]) == (True, faces(view))
    assert {tuple(move[:3]) for move in ann.table["legal"]} == {m[:3] for m in quiet_moves(view)}
    assert "No draws" in (await ann.ask("draw"))["refusal"]
    await ann.move(found.line[0])
    await ann.ask("undo")
    assert ann.table["columns"] == faces(view)
    await ann.move(found.line[0])
    await site.games.act(ANN, typed("d"))  # chat's moves do not take the puzzle away

    again, ann = ann.table["again"], await connect()
    await ann.send(again | {"resumed": True})
    await ann.more("Settings", "Deutsch")
    assert ann.table["title"].startswith("Rätsel")
    await site.games.profiles.set(ANN, language="en")
    await ann.until(lambda table: table["title"].startswith("Puzzle"))
    for move in found.line[1:]:
        solved = await ann.move(move)
    assert "Solved!" in ann.table["said"]
    assert (await site.games.puzzling.record(ANN.id)).solved == 1
    await ann.choose(solved, "My current round")
    assert (ann.table["round"], ann.table["moves"]) == (str(own.id), 2)


async def test_the_channels_table_is_shared_with_chat_and_leaves_ones_own_round(site, connect):
    own = await site.deal(line="d")
    table = await site.games.together.sit_down(BOB_HERE, 1)
    assert "Shared table" not in labels(await (await connect()).more())
    ann = await connect(ANN_HERE)
    await ann.more("Shared table")
    await site.games.act(BOB_HERE, typed("d"), table.seen)
    await ann.until(lambda table: table["draws"] == 4)
    assert "Last move: Bob" in unisolated(ann.table["said"])
    await ann.move(DRAW)
    assert (await site.games.look(BOB_HERE, table.id)).view.draws == 3

    bob = await connect(BOB_HERE)
    await bob.send(ann.table["again"])
    await ann.choose(await ann.ask("ask-deal"), "New deal")
    await bob.until(lambda table: "wants to end" in table["said"])
    ended = await bob.choose({"table": bob.table}, "Agree")
    await bob.choose(ended, "2 suits")
    assert bob.table["title"].startswith("Shared table · 2 suits")
    assert not (await saved(site.database, own)).replaced


async def test_the_bots_bar_moves_by_itself_in_a_race(site, connect, clock):
    await site.deal()
    ann = await connect()
    await ann.more("Race the bot", STRENGTHS[Strength.CASUAL]())
    assert [bar["mine"] for bar in ann.table["race"]].count(True) == 1
    clock.seconds += 120
    await ann.until(lambda table: any(bar["share"] for bar in table["race"]))
    clock.seconds += 3600
    await ann.until(lambda table: "Rematch" in labels({"table": table}))


async def test_ones_data_is_downloaded_and_deleted_after_a_question(site, connect):
    await site.deal(line="d")
    ann = await connect()
    screen = await ann.more("Your data")
    file = offered(screen)[0]
    data = json.loads(base64.b64decode(file["href"].partition(",")[2]))
    assert (file["download"], data["rounds"][0]["steps"]) == ("spiderbot-data.json", "d")
    assert (await ann.choose(screen, "Sign out"))["sheet"]["question"]
    asked = await ann.choose(screen, "Delete my data")
    assert await ann.choose(asked, "Delete for good") == CloseCode.ERASED
    assert await site.database.quick.fetch("SELECT * FROM players") == []


async def test_the_order_of_legal_moves_is_no_advice(site, connect):
    await site.games.contests.daily(ANN, 1)
    ann = await connect()
    routes = [move[:2] for move in ann.table["legal"]]
    assert len({source for source, _ in routes}) > 2
    assert routes == sorted(routes)
