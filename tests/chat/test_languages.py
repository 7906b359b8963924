"""Playing in chat in another language, and by ear."""

import re

import discord
import pytest

from bot.chat.connection import registering
from bot.model.players import Actor
from bot.screens.controls import Verb, language_number
from bot.storage.queries import players
from bot.words import board, settings
from bot.words.languages import LANGUAGES, in_language
from bot.words.typed import own_words
from engine import Round
from engine.moves import DRAW
from solver.client import Mistake
from tests.releases.test_buttons import ANSWERS, START, STEPS
from tests.samples import winning_line
from tests.standin.limits import check_body, walk
from tests.words.pseudo import (
    CODE,
    REAL,
    disguised,
    english_in,
    pseudo_language,
    unmasked,
    untranslated,
)
from tools.translating.budgets import ROWS, row_budget, width
from tools.translating.catalogue import template

READ = ("content", "label", "description", "placeholder", "title", "name")


@pytest.fixture
def locale(monkeypatch):
    """Sets the language of every player's Discord, which simcord has no way to."""
    original, now = discord.Interaction._from_data, {}
    monkeypatch.setattr(
        discord.Interaction, "_from_data", lambda self, data: original(self, data | now)
    )
    return lambda tag: now.update(locale=tag)


def texts(body):
    if isinstance(body, dict):
        for key, value in body.items():
            yield from [value] if key in READ and isinstance(value, str) else texts(value)
    elif isinstance(body, list):
        for part in body:
            yield from texts(part)


def sent(world, since=0):
    requests = list(world.requests)[since:]
    return [r.json for r in requests if r.json and not r.path.endswith("/commands")]


def rows_of_buttons(bodies):
    for body in bodies:
        for row in (body.get("data") or body).get("components") or ():
            if labels := [part["label"] for part in walk([row]) if part["type"] == 2]:
                yield labels


def control(message, verb):
    parts = walk(message.response.components)
    return next(part for part in parts if part.get("custom_id", "").startswith(f"{verb}:"))


async def press(person, message, verb):
    return await person.tap(message, control(message, verb)["label"])


async def choose_language(person, code):
    panel = await person.slash("settings")
    return await person.select(panel, control(panel, Verb.LANGUAGE), [str(language_number(code))])


async def type_line(person, more, line):
    opened = await person.member.click(more.response, label=control(more, Verb.TYPE)["label"])
    await person.member.submit_modal(opened, {"moves": line})


async def test_no_command_or_control_lets_english_through(world, pseudo, deal_one, simcord_bot):
    """Her Discord is in English, so this also finds an answer that forgets her choice."""
    ann, line = world.person("Ann", moderator=True), winning_line(1)
    actor = Actor(ann.id, "Ann", world.guild.id)
    await world.games.profiles.set(actor, language=CODE)
    await world.games.schedules.change(actor, on=False, language=CODE)
    before = Round.deal(1, 1).play(line[0])
    better = (before.play(line[1]).history[-1].play,)
    world.solver.mistakes = (Mistake(2, before.view, DRAW, better, 0.2, 0.6),)

    await ann.slash("deal", suits=1)
    won = await ann.slash("move", moves=" ".join(line))
    moment = await press(ann, await press(ann, won, Verb.REVIEW), Verb.SECOND_TRY)
    for typed in (line[1], "u d"):
        await ann.slash("move", moves=typed)
    moment = await press(ann, await press(ann, moment, Verb.SECOND_TRY), Verb.ANSWER)
    practice = await press(ann, await press(ann, moment, Verb.REVIEW_PAGE), Verb.PRACTISE)
    await press(ann, await press(ann, practice, Verb.MORE), Verb.END_PRACTICE)
    await press(ann, await ann.slash("challenge", suits=1), Verb.JOIN)
    await ann.slash("draw")
    entry = await ann.table()
    await ann.slash("deal", suits=1)
    await type_line(ann, await press(ann, await ann.slash("move", moves=START), Verb.MORE), "1 1")
    await ann.suggestions("move", "moves")
    own = (await ann.table()).id

    pages = [f"help:{{me}}:0:0:{page}" for page in (1, 2, 4, 5, 100)]
    for posted in [*pages, *STEPS, *ANSWERS]:  # their own test holds that these have every verb
        if not posted.startswith(("language", "erase:{me}:0:0:1")):
            if posted == next(iter(ANSWERS)):  # the steps have gone back to the deal
                await ann.slash("move", moves=START)
            board = f"{ann.id}:{own}:{(await world.games.look(actor, own)).revision}"
            ids = {"board": board, "round": own, "contest": entry.contest.id, "entry": entry.id}
            await ann.tap_as_posted(posted.format(me=ann.id, **ids))
    await ann.slash("deal", suits=1)
    for command in simcord_bot.tree.walk_commands():
        if not isinstance(command, discord.app_commands.Group):
            options = {one.name: "1 1" for one in command.parameters if one.required}
            await ann.slash(command.qualified_name, **options)
    await ann.tap_as_posted(f"erase:{ann.id}:0:0:1")

    said = {text for text in texts(sent(world)) if not text.startswith("🌐")}
    assert {text: english_in(text) for text in said if english_in(text)} == {}
    assert {tuple(row) for row in rows_of_buttons(sent(world)) if not has_a_budget(row)} == set()


def has_a_budget(labels):
    """A row of three or more worded buttons must be one that each catalogue is checked for."""
    worded = [unmasked(label) for label in labels if re.search("[а-я]{2}", label)]
    worded = [re.sub(r"\d+", "0", label) for label in worded if not re.match(r"\d suit", label)]
    worded = [label for label in worded if label != "Col 0"]  # each has a budget of its own
    worded = [label for label in worded if not template().get(label, "a page of help")]
    known = [{re.sub(r"\{.*?\}", "0", label) for label in row} for row in ROWS]
    return len(worded) < 3 or any(row.issuperset(worded) for row in known)


@pytest.mark.parametrize("code", [CODE, *REAL])
async def test_a_round_in_a_players_own_locale(world, ann, pseudo, locale, deal_one, code):
    locale({"es": "es-419"}.get(code, LANGUAGES[code].tag))
    with in_language(code):
        words = {english: word for word, english in own_words().items()}
    table = await ann.slash("deal", suits=1)
    for verb in (Verb.HINT, Verb.MOVE, Verb.UNDO, Verb.MORE):
        table = await press(ann, table, verb)
    await type_line(ann, table, "{draw} {undo} {redo} {undo}".format_map(words))
    assert (await ann.table()).can_redo
    assert (await ann.suggestions("move", "moves", words["draw"]))[0]["value"] == "d"
    await ann.slash("move", moves="1 1")
    await ann.slash("move", moves=" ".join(winning_line(1)))
    assert (await ann.table()).over
    for command in ("stats", "settings", "help"):
        page = await ann.slash(command)
    for tab in page.enabled[1:]:
        await ann.tap(page, tab)

    assert untranslated("\n".join(texts(sent(world)))) == []
    for row in rows_of_buttons(sent(world)):
        assert sum(map(width, row)) <= row_budget(len(row)), row


async def test_a_choice_in_settings_beats_the_locale_until_it_is_deleted(
    world, ann, pseudo, locale
):
    locale(CODE)
    english = [settings.TITLE.english, settings.HOW_TO_CHANGE.english, settings.CLEAN_WINS.english]
    assert (await ann.slash("settings")).text == "**{}**\n{}\n-# {}".format(
        *map(disguised, english)
    )
    assert (await choose_language(ann, "en")).text == "**{}**\n{}\n-# {}".format(*english)
    assert "Undo" in (await ann.slash("deal", suits=1)).buttons
    assert b'"language": "en"' in (await world.games.exports.make(ann.id, 10**6)).data
    await world.games.profiles.erase(ann.id)
    assert disguised("Undo") in (await ann.slash("deal", suits=1)).buttons


async def test_a_modal_follows_a_choice_made_elsewhere_with_no_query_for_it(
    world, ann, pseudo, monkeypatch
):
    table = await ann.slash("deal", suits=1)
    await world.games.profiles.set(Actor(ann.id, "Ann"), language=CODE)
    table = await press(ann, await press(ann, table, Verb.DRAW), Verb.MORE)
    monkeypatch.delattr(players, "language")
    monkeypatch.delattr(players, "state")
    await ann.member.click(table.response, label=disguised(board.TYPE_MOVES.english))
    assert sent(world)[-1]["data"]["title"] == disguised(board.TYPE_MOVES.english)


async def test_a_tap_on_anothers_board_is_refused_in_ones_own_language(ann, bob, pseudo):
    await choose_language(bob, CODE)
    refused = await press(bob, await ann.slash("deal", suits=1), Verb.DRAW)
    assert refused.private
    assert english_in(refused.text) == []


async def test_a_shared_table_is_in_the_servers_language_whoever_taps(world, ann, bob, pseudo):
    await choose_language(bob, CODE)
    table = await press(bob, await ann.slash("together", suits=1), Verb.DRAW)
    assert "Undo" in table.buttons
    await world.games.schedules.change(
        Actor(ann.id, "Ann", world.guild.id), on=False, language=CODE
    )
    start = len(world.requests)
    await press(ann, table, Verb.DRAW)
    await ann.slash("challenge", suits=1)
    assert [text for text in texts(sent(world, start)) if english_in(text)] == []


async def test_descriptions_and_choices_are_translated_and_a_change_is_seen(
    world, simcord_bot, pseudo, monkeypatch
):
    await registering.sync(simcord_bot.tree)
    payload = [r.json for r in world.requests if r.method == "PUT"][-1]
    check_body("PUT", "/applications/1/commands", payload)
    parts, names = list(payload), {one.name for one in LANGUAGES.values()}
    for part in parts:
        assert not part.get("name_localizations")
        assert part["description_localizations"][CODE] == disguised(part["description"])
        for choice in part.get("choices", ()):
            if choice["name"] not in names:
                assert choice["name_localizations"][CODE] == disguised(choice["name"])
        parts += part.get("options", ())

    async def held(client):
        return payload

    monkeypatch.setattr(registering, "_fetch", held)
    assert not await registering.compare(simcord_bot.tree)
    monkeypatch.setitem(LANGUAGES, CODE, pseudo_language(str))
    assert "deal" in (await registering.compare(simcord_bot.tree)).changed


async def test_the_colours_of_buttons_are_told_in_words(ann, deal_one):
    table = await ann.tap(await ann.slash("deal", suits=1), "Hint")
    (blue,), green = (
        [part["label"] for row in table.rows[:2] for part in row if part["style"] == style]
        for style in (1, 3)
    )
    told = f"Suggested (blue): {blue}. Suggested (green): {', '.join(green)}."
    assert told in table.files[0].description
    await ann.tap(await ann.slash("settings"), "Board: picture")
    assert re.search(r"Suggested \(green\): `\d+: \w+♠→\w+♠`", (await ann.slash("board")).text)
