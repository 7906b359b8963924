"""The page is told the truth about the round, whatever is reloaded, hidden or closed meanwhile."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.games.round.actions import typed
from engine import Round
from tests.samples import TWO_QUEENS, a_draw_before, saved, winning_line
from tests.web.site import ANN, Wire, labels, text, unisolated
from tests.web.sitter import faces

LINE = winning_line(1)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def reloaded(connect, wire):
    await wire.socket.close()
    again = await connect()
    await again.send(wire.table["again"] | {"resumed": True})
    return again


async def test_a_first_visit_asks_which_mode_and_deals_nothing(site, connect):
    await site.games.profiles.set(ANN, theme="dark")
    ann = await connect()
    asked = await ann.ask("look")
    assert (ann.table, labels(asked)[:3]) == (None, ["1 suit", "2 suits", "4 suits"])
    assert "Drag a card" in text(asked["sheet"])
    puzzle = await ann.choose(await ann.choose(asked, "Puzzles"), "1 suit")
    assert (await ann.choose(puzzle, "My current round"))["reset"]
    assert await site.database.quick.fetch("SELECT * FROM rounds") == []
    await ann.choose(asked, "4 suits")
    assert ann.table["title"].startswith("4 suits")


async def test_a_player_who_began_in_chat_is_told_how_to_move_until_they_have(site, connect):
    await site.deal(line=" ".join(LINE))
    await site.deal(number=2, line="d")
    ann = await connect()
    assert "Drag a card" in ann.table["said"]
    await ann.ask("draw")
    assert "Drag a card" not in ann.table["said"]


async def test_the_page_says_who_plays_and_where_it_counts(site, connect):
    for actor, said in (
        (ANN, "Ann · new deals rank in The Parlour"),
        (replace(ANN, guild=None), "Ann · link from a direct message: new deals do not rank"),
    ):
        await site.deal(actor)
        assert unisolated((await connect(actor)).table["who"]) == said


async def test_a_reload_neither_turns_the_clock_back_nor_leaves_it_paused(site, connect, clock):
    await site.deal()
    ann = await connect()
    clock.seconds += 8
    await ann.socket.send_json({"hidden": True})
    ann = await reloaded(connect, ann)
    assert (ann.table["seconds"], ann.table["ticking"], ann.table["paused"]) == (8, True, False)


async def test_a_hidden_tab_stops_the_clock(site, connect, clock):
    table = await site.deal()
    ann = await connect()
    clock.seconds += 5
    await ann.socket.send_json({"hidden": True})
    async with asyncio.timeout(10):
        while not (await saved(site.database, table)).paused:
            await asyncio.sleep(0.01)
    clock.seconds += 70
    await ann.socket.send_json({"hidden": False})
    back = (await ann.next())["table"]
    assert (back["seconds"], back["ticking"], back["columns"]) == (5, True, faces(table.view))


async def test_pause_hides_the_cards_in_every_tab_and_a_contest_has_none(site, connect, clock):
    table = await site.deal()
    ann, other = await connect(), await connect()
    await ann.send(ann.table["pause"]["ask"])
    await other.until(lambda table: table["paused"])
    clock.seconds += 70
    ann = await reloaded(connect, ann)
    assert not any(map(any, ann.table["columns"] + other.table["columns"]))
    await ann.choose({"table": ann.table}, "Resume")
    assert (ann.table["seconds"], ann.table["columns"]) == (0, faces(table.view))
    await ann.more("Daily deal", "1 suit")
    assert ann.table["pause"] is None


async def test_a_dead_end_stops_the_clock_and_its_restart_asks(site, connect):
    await site.deal(position=a_draw_before("dead end"))
    ann = await connect()
    stuck = await ann.ask("draw")
    assert "Dead end" in text(ann.table["ending"])
    assert (ann.table["ticking"], ann.table["offers"]) == (False, [])
    asked = await ann.choose(stuck, "Restart")
    assert (asked["sheet"]["question"], labels(asked)) == (True, ["Keep playing", "Restart"])
    assert ann.table["moves"] == 1


async def test_a_win_is_shown_beside_the_players_bests(site, connect, clock):
    await site.deal(line=" ".join(LINE))
    await site.deal()
    clock.seconds += 65
    await site.games.act(ANN, typed(" ".join(LINE)))
    grid = (await connect()).table["ending"]["blocks"][0]
    assert (grid["heads"], grid["rows"][2]) == (
        ["This round", "Your best"],
        ["Time", "1:05", "0:00"],
    )


async def test_ending_practice_stays_on_ones_own_won_round(site, connect):
    won = await site.deal(line=" ".join(LINE))
    await site.games.practice.begin(ANN, won.id, len(LINE), 3)
    ann = await connect()
    await ann.choose({"table": ann.table}, "End practice")
    await asyncio.sleep(0.15)
    await ann.more()
    assert ann.table["round"] == (await connect()).table["round"] == str(won.id)


async def test_a_won_daily_deal_stays_in_view_beside_a_round_that_goes_on(
    site, connect, monkeypatch
):
    monkeypatch.setattr("bot.games.contests.entering.random_number", lambda **_: 1)
    daily = await site.games.contests.daily(ANN, 1)
    await site.games.act(ANN, typed(" ".join(LINE)))
    await site.deal()
    ann = await connect()
    await ann.ask("draw")
    await ann.send({"do": "daily", "args": "1"})
    await asyncio.sleep(0.15)
    await ann.more("Standings")
    assert ann.table["round"] == str(daily.id)


async def test_the_verdict_and_rewind_outlast_a_reload(site, solver, connect):
    solver.knows(Round.deal(1, 1).play(" ".join(LINE)))
    await site.deal(line="d")
    ann = await connect()
    await ann.ask("solve", args="1")
    await ann.until(lambda table: table["offers"])
    after = await reloaded(connect, ann)
    assert labels({"table": after.table}) == ["Rewind 1 step"]
    assert after.table["said"] == ann.table["said"]


@pytest.mark.parametrize("leaving", [{"do": "deal", "args": "2"}, {"do": "daily", "args": "2"}])
async def test_a_search_does_not_bring_back_the_round_that_was_left(site, solver, connect, leaving):
    await site.games.contests.deal_of(int(site.games._store.now()) // 86_400_000, 2, ANN.id)
    old = await site.deal()
    ann = await connect()
    solver.may_answer.clear()
    assert "waiting" in await ann.ask("solve", args="1")
    await ann.ask(leaving["do"], args=leaving["args"])
    since = len(ann.heard)
    solver.may_answer.set()
    await asyncio.sleep(0.15)
    await ann.ask("look")
    assert str(old.id) not in "".join(ann.heard[since:])


async def test_closing_the_sheet_while_a_deal_is_being_found_keeps_the_round(site, solver, connect):
    table = await site.deal(line="d")
    ann = await connect()
    asked = await ann.ask("ask-deal")
    solver.may_answer.clear()
    choosing = asyncio.create_task(ann.choose(asked, "2 suits", fields={"difficulty": "hard"}))
    await solver.thinking.wait()
    await ann.socket.send_json({"cancel": 3})
    assert (await choosing)["table"]["round"] == str(table.id)
    solver.may_answer.set()
    await ann.ask("look")
    assert (ann.table["round"], ann.table["over"]) == (str(table.id), False)


@pytest.mark.parametrize("pile", [False, True])
async def test_a_mixed_pile_has_its_cost_and_its_true_reason(site, connect, pile):
    await site.deal(position=TWO_QUEENS)
    ann = await connect()
    assert [5, 4, 2, True, 3] in ann.table["legal"]
    refusal = (await ann.ask("move", source=5, target=6, size=2, pile=pile))["refusal"]
    assert "needs a King, and column 7 ends in" in refusal
    before = ann.table["columns"]
    await ann.ask("move", source=5, target=4, size=2, pile=True)
    first, second = (frame["columns"] for frame in ann.table["steps"])
    assert (first[5], second[5], second[4][-1]) == (before[5][:1], [], "QS")


async def test_a_finished_run_is_seen_whole_before_it_leaves(site, connect):
    await site.deal(line=" ".join(LINE[:-1]))
    ann = await connect()
    await ann.ask("finish")
    (frame,) = ann.table["steps"]
    assert [pile for pile in frame["columns"] if pile] == [[f"{n}S" for n in "KQJT98765432A"]]
    assert (len(frame["finished"]), len(ann.table["finished"])) == (7, 8)


async def test_a_page_is_sent_no_table_before_it_has_said_which_it_wants(site, http):
    await site.deal()
    ann = await Wire.open(http, site.here, await site.cookie())
    await asyncio.sleep(0.3)  # several looks for changes
    await ann.send({"do": "puzzle", "args": "1.1"})
    tables = [json.loads(message).get("table") for message in ann.heard]
    assert [table["study"] for table in tables if table] == [True]
