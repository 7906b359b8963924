"""What the page can ask for, and what it is told, with no browser."""

import asyncio
import json
import re
from dataclasses import replace

import pytest

from bot.games.coach.puzzle_book import puzzle
from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.model.records import Measure
from bot.screens.screen import bold, isolated, timestamp
from bot.screens.standings import listing
from bot.web.drawing import spans
from engine import Round
from engine.deals import deal
from engine.moves import DRAW, Move
from solver.client import Mistake
from tests.games.records.club import Club
from tests.samples import lay_out, saved, winning_line, with_hidden_cards_shuffled
from tests.web.site import ANN, offered
from tests.web.sitter import faces, plays
from tests.words.pseudo import CODE, english_in

LINE = winning_line(1)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def ranked(site, monkeypatch):
    monkeypatch.setattr("bot.games.round.dealing.random_number", lambda **_: 1)
    return await site.games.dealing.deal(ANN, Order(1))


async def test_nothing_sent_depends_on_a_hidden_card(site, connect):
    table, heard = await site.deal(suits=4), []
    for seed in (1, 2):
        await lay_out(site.database, table.id, with_hidden_cards_shuffled(deal(1, 4), seed))
        ann = await connect()
        for verb in ("more", "points", "ask-deal", "history", "settings"):
            await ann.ask(verb)
        await ann.ask("move", source=0, target=1, size=6)
        heard.append(ann.heard)
    assert heard[0] == heard[1]
    assert ann.table["round"] == str(table.id)
    assert table.id > 2**53


async def test_a_contest_keeps_its_number_secret_and_gives_no_help(site, connect):
    table = await site.games.contests.daily(ANN, 1)
    ann = await connect()
    await ann.move(DRAW)
    for verb in ("hint", "auto", "solve"):
        assert "no Hint, Auto or solver in a contest" in (await ann.ask(verb))["refusal"]
    assert "once you have won it" in (await ann.ask("review"))["refusal"]
    await ann.ask("history")
    assert str((await saved(site.database, table)).number) not in "".join(ann.heard)


async def test_help_that_would_cost_the_rank_is_asked_about_first(site, ranked, connect):
    ann = await connect()
    for _ in range(3):
        await ann.ask("auto")
    asked = await ann.ask("hint")
    assert [one["label"] for one in offered(asked)] == ["Keep ranking", "Hint anyway"]
    assert ann.table["hint"] is None
    assert ann.table["ranking"].startswith("Ranked")
    await ann.choose(asked, "Hint anyway")
    assert ann.table["hint"]
    assert ann.table["ranking"].startswith("Not ranked")


async def test_a_deal_from_the_history_asks_before_it_ends_a_streak(site, ranked, connect):
    await site.games.act(ANN, typed(" ".join(LINE)))
    await site.deal(number=2)
    ann = await connect()
    _, won = (await ann.ask("history"))["sheet"]["blocks"]
    asked = await ann.choose({"sheet": {"blocks": [won]}}, "Deal again")
    assert "ends your winning streak" in json.dumps(asked["sheet"])
    await ann.choose(asked, "Deal #1")
    assert ann.table["columns"] == faces(deal(1, 1).view)
    grid = (await ann.ask("stats"))["sheet"]["blocks"][0]
    assert [row[:2] for row in grid["rows"][1:3]] == [["Played", "3"], ["Won", "1"]]


async def test_statistics_have_every_figure_that_chat_has(site, connect):
    await site.games.contests.daily(ANN, 1)
    await site.games.act(ANN, typed("d"))
    await site.games.puzzling.play(ANN, 1, 1, puzzle(1, 1).line)
    grid, *lines = (await (await connect()).ask("stats"))["sheet"]["blocks"]
    assert grid["rows"][-1][0] == "Recent"
    assert [line["spans"][0]["text"] for line in lines] == [
        "Daily streak: 1 day.",
        "1 puzzle solved. Solved in a row at the first try: 1. Your best: 1.",
    ]


def test_a_name_stays_text_whatever_markup_it_holds():
    name = "**a** `b` <t:1:R> \\"
    assert spans(f"{bold(name)} `c` {timestamp(2000, 'R')}") == [
        {"tag": "strong", "text": isolated(name)},
        {"tag": "", "text": " "},
        {"tag": "code", "text": "c"},
        {"tag": "", "text": " "},
        {"seconds": 2, "form": "R"},
    ]


async def test_the_page_can_ask_for_no_moderators_screen_and_none_of_chats_own(site, connect):
    await site.deal()
    ann = await connect()
    assert "for moderators" in (await ann.ask("afresh"))["refusal"]
    assert "could not read" in (await ann.ask("dm"))["refusal"]


async def test_turning_points_restart_and_finish(site, connect):
    await site.deal(line=" ".join(LINE[:-2]))
    ann = await connect()
    await ann.choose(await ann.choose(await ann.ask("more"), "Go to…"), "Mark this position")
    await ann.choose(await ann.choose(await ann.ask("more"), "Restart"), "Restart")
    assert ann.table["columns"] == faces(deal(1, 1).view)
    await ann.choose(await ann.choose(await ann.ask("points"), "Your mark"), "Finish")
    assert ann.table["won"]
    assert ann.table["legal"] == []


async def test_the_table_goes_on_while_the_solver_looks(site, solver, connect):
    solver.knows(Round.deal(1, 1).play(" ".join(LINE)))
    await site.deal()
    ann = await connect()
    solver.may_answer.clear()
    assert "The solver is looking" in (await ann.ask("solve", args="1"))["waiting"]
    assert "sheet" in await ann.ask("help")
    solver.may_answer.set()
    answer = await ann.next()
    assert "Yes, you can still win" in answer["table"]["said"]
    await ann.choose(answer, "Play line")
    assert ann.table["won"]


async def test_a_round_from_the_history_is_reviewed_and_tried_again(site, solver, connect):
    before = Round.deal(1, 1).play(LINE[0])
    better = (Move(0, 9, 1), Move(7, 0, 1))
    solver.rated[" ".join(map(str, better))] = 0.6
    solver.mistakes = (Mistake(2, before.view, DRAW, better, 0.2, 0.6),)
    old = await site.deal(line=f"{LINE[0]} d")
    own = await site.games.dealing.deal(ANN, Order(2, 5), old.seen)
    ann = await connect()
    assert "Reviewing" in (await ann.choose(await ann.ask("history"), "Review"))["waiting"]
    overview = await ann.next()
    assert "a draw of ten cards: a blunder" in json.dumps(overview["sheet"])
    assert ann.table["round"] == str(own.id)
    await ann.choose(overview, "1 · Move 2")
    assert (ann.table["columns"], ann.table["hint"]) == (faces(before.view), None)
    await ann.ask("draw")
    assert "the same slip" in ann.table["said"]
    await ann.ask("undo")
    for move in better:
        marked = await ann.move(move)
    assert "Well found" in ann.table["said"]
    # The card that the try would turn is not shown.
    assert ann.table["columns"] == faces(before.view.after(better[0]).after(better[1]))
    moment = await ann.choose(await ann.choose(marked, "Show answer"), "See each step")
    assert "sheet" not in moment
    assert (ann.table["columns"], ann.table["legal"]) == (faces(before.view), [])
    assert ann.table["hint"] == list(better[0][:3])
    assert "only to look at" in (await ann.ask("draw"))["refusal"]
    stepped = await ann.choose(moment, "Step ▶")
    assert ann.table["columns"] == faces(before.view.after(better[0]))
    practice = await ann.choose(stepped, "Practise here")
    assert ann.table["columns"] == faces(before.view)
    await ann.choose(practice, "End practice")
    assert ann.table["round"] == str(own.id)


async def test_a_second_tab_follows_and_its_stale_move_plays_nothing(site, connect):
    await site.deal()
    one, other = await connect(), await connect()
    board = {name: other.table[name] for name in ("round", "revision")}
    await one.move(DRAW)
    assert (await other.next())["table"]["draws"] == 4
    answer = await other.send({"do": "draw", **board})
    assert (answer["stale"], answer["table"]["draws"]) == (True, 4)


async def test_an_open_table_follows_chat_and_changes_nothing_there(site, connect):
    ordinary = await site.deal()
    ann, renamed = await connect(), replace(ANN, name="Annie")
    daily = await site.games.contests.daily(renamed, 2)
    assert (await ann.next())["table"]["round"] == str(daily.id)
    await site.games.profiles.set(renamed, theme="dark")
    assert (await ann.next())["table"]["theme"] == "dark"
    await asyncio.sleep(0.12)
    (row,) = await site.database.quick.fetch("SELECT * FROM players JOIN names USING (player)")
    assert (row["shown"], row["name"]) == (daily.id, "Annie")
    await ann.send({"do": "bring", "revision": 0, "round": str(ordinary.id)})
    assert (await site.games.look(renamed)).id == ordinary.id


async def test_a_win_with_one_move_from_a_browser_is_listed_apart(database, monkeypatch):
    club = Club(database)
    monkeypatch.setattr("bot.games.round.dealing.random_number", club.pick)
    monkeypatch.setattr("bot.games.round.deal_pool.random_number", club.pick)
    ann, bob = club.player("Ann"), club.player("Bob")
    await bob.win(seconds=90)
    await ann.deal()
    await club.games.act(replace(ann.actor, in_browser=True), typed(LINE[0]))
    club.wait(30)
    await ann.follow(1)
    assert await ann.leaders(Measure.TIME) == [("Bob", 90)]
    assert await ann.leaders(Measure.BROWSER_TIME) == [("Ann", 30)]
    assert len(await ann.leaders(Measure.MOVES)) == 2

    contest = (await ann.daily()).contest.id
    await club.games.act(replace(ann.actor, in_browser=True), typed("d"))
    await bob.daily()
    await bob.play("d")
    *lines, note, _ = listing((await bob.standings(contest)).ranking, str, "")
    assert [line.endswith("🌐") for line in lines if "Ann" in line or "Bob" in line] == [
        True,
        False,
    ]
    assert "moves made in a browser" in note.text


async def test_every_sheet_speaks_the_browsers_language_or_the_chosen_one(
    site, connect, http, pseudo
):
    await site.deal(line=" ".join(LINE[:-1]))
    header = {"Accept-Language": f"xx, {CODE};q=0.8, en;q=0.5"}
    async with http.get(site.here, headers=header) as page:
        assert f'<html lang="{CODE}"' in await page.text()
    ann = await connect(**header)
    for verb in (
        "more",
        "ask-deal",
        "ask-restart",
        "points",
        "stats",
        "history",
        "help",
        "dailies",
        "puzzles",
        "challenges",
        "hint",
        "draw",
    ):
        await ann.ask(verb)
    await ann.move(list(plays(deal(1, 1), " ".join(LINE)))[-1][0])
    assert english_in(" ".join(text for one in ann.heard for text in read(json.loads(one)))) == []

    answer = await ann.choose(await ann.ask("settings"), "English")
    assert (answer["words"]["language"], answer["sheet"]["title"]) == ("en", "Your settings")


def read(part, key=""):
    """Every string that a page would show."""
    codes = "who again ask columns finished theme kind emphasis name edition language round hint "
    codes += "tag form source swatch steps"
    if key in codes.split():
        return
    if isinstance(part, str) and not re.fullmatch("winnable|easy|medium|hard", part):
        yield re.sub(r"\{\w+\}", "", part)
    elif isinstance(part, dict | list):
        for name, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from read(inner, name)
