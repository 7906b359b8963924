"""Commands and posted buttons as they were released. Add to these; never change one."""

import pytest

from bot.chat.commands import TAPS
from bot.screens.controls import Verb
from bot.screens.routes import IN_BROWSER
from engine import Round
from tests.chat.conftest import parts, simcord_bot, world

__all__ = ["parts", "simcord_bot", "world"]

COMMANDS = {
    "deal": ["suits", "number", "private", "winnable", "difficulty"],
    "move": ["moves"],
    "undo": ["steps"],
    "stats": ["player", "private"],
    "daily": ["suits", "yesterday", "zone"],
    "challenge": ["suits"],
    "leaderboard": ["suits", "by", "period", "private"],
    "moderate": ["remove", "restore", "reset", "channels"],
    "redo": ["steps"],
    "together": ["suits", "take_turns"],
    "puzzle": ["suits", "number"],
    "draw": [],
    "restart": [],
    "hint": [],
    "auto": [],
    "solve": [],
    "board": [],
    "history": [],
    "settings": [],
    "help": [],
    "mydata": [],
    "race": ["suits", "opponent", "bot"],
}
# Each is tapped after "d 1-9" in one-suit deal 1.
START = "d 1-9"
STEPS = {
    "move:{board}:9.0.2": "10-1",
    "menu:{board}:9.0.2": "10-1",
    "draw:{board}:": "d",
    "undo:{board}:": "u",
    "undo-draw:{board}:": "u u",
    "restart:{board}:": "u u",
    "rewind:{board}:1": "u",
    "go-to:{board}:1": "u",
}
ANSWERS = {
    "pile:{board}:9.0.3": "not enough room",
    "finish:{board}:": "cannot win from here",
    "redo:{board}:": "nothing to redo",
    "points:{board}:": "Mark this position",
    "server:{me}:0:0:2.1": "This server's settings",  # the choice that it made is gone
    "reveal:{board}:": "not one of mine",
    "together:0:0:0:2.1": "Take turns",
    "table-menu:{board}:1": "Draw (5)",
    "agree:{board}:": "Nothing is waiting",
    "mark:{board}:": "Marked.",
    "pick:{board}:9": "Cancel",
    "count:{board}:9.0": "How many cards",
    "ask-restart:{board}:": "Restart?",
    "more:{board}:": "Type moves",
    "back:{board}:": "Draw (4)",
    "bring:{board}:": "Draw (4)",
    "current:{board}:": "Draw (4)",
    "browser:{board}:": "switched the table in a browser off",
    "dm:{board}:": "direct messages",
    "hint:{board}:": "Hint: ",
    "auto:{board}:1": "Auto played",
    "solve:{board}:1": "No way found",
    "review:{board}:1": "Your play was sound",
    "moment:{me}:{round}:2:0": "Your play was sound",
    "practise:{me}:{round}:2:1": "no longer on this round's line",
    "end-practice:{board}:": "Draw (4)",
    "ask-deal:{board}:": "How many suits?",
    "deal:{board}:4.1234.0.0": "4 suits · Deal #1234",
    "deal:0:0:0:2.77.1.0": "Deal #77, 2 suits",
    "standings:{me}:{contest}:0:0.1": "Challenge, 1 suit",
    "challenge:0:{contest}:0:": "Tap Join",
    "join:0:{contest}:0:": "with no hints",
    "join:0:{contest}:0:1": "with no hints",
    "rematch:0:{contest}:0:": "Tap Join",
    "daily:0:20833:0:": "Daily, 1 suit",
    "daily:{me}:0:0:2.1": "Daily, 2 suits",
    "schedule:{me}:0:0:0": "The daily post is off",
    "call-off:{me}:0:0:{contest}": "Cancel this challenge?",
    "call-off:{me}:{contest}:0:": "is cancelled",
    "share:{me}:{entry}:0:": "0 runs",
    "history:{me}:0:0:0": "Your recent rounds",
    "leaders:{me}:0:0:0.2.3.1": "Best streak · 2 suits · This month",
    "leaders:{me}:0:0:0.4.1.0": "Best time · 4 suits · All time",
    "settings:{me}:0:0:": "Your settings",
    "switch:{me}:0:0:0.1": "Moves: two taps",
    "switch:{me}:0:0:1.1": "Suits: four colours",
    "switch:{me}:0:0:2.1": "Board: text",
    "switch:{me}:0:0:3.1": "Seen by: only me",
    "theme:{me}:0:0:461159931": "Theme: Dark",
    "language:{me}:0:0:4082745666": "🌐 English",
    "help:{me}:0:0:3.1": "**Tips**",
    "erase:{me}:0:0:": "Delete all your rounds",
    "erase:{me}:0:0:1": "Your data is deleted",
    "afresh:{me}:0:0:": "start afresh",
    "channels:{me}:1:0:": "public in every channel",
    "puzzle:0:0:0:2.7": "Puzzle #7, 2 suits",
    "attempt:{me}:0:0:2.7.4.1": "The answer, move 2 of 3",
    "help:{me}:0:0:102.1": "**Guard empty columns**",
    "strike:{me}:{me}:0:0": "These are the results",
    "race:0:{contest}:0:0": "race",
    "race-bot:{me}:0:0:0.2": "Race, 2 suits",
    "race-done:{board}:": "Draw (4)",
    "race-result:0:{contest}:0:": "race",
    "own-review:0:{contest}:0:": "You can review this round once",
    "cancel:{me}:0:0:": "Nothing was changed",
    "try:0:{round}:2:1": "Your play was sound",
    "try:0:{round}:2:1.0.0.1": "Your play was sound",
    "answer:0:{round}:2:1": "Your play was sound",
    "replay:0:{round}:2:1.2": "Move 1 of 2",
    "attempt:{me}:0:0:2.7.6.0": "Begin with",
}


@pytest.fixture
async def tap(world):
    mod = world.person("Mod", moderator=True)
    await mod.tap(await mod.slash("challenge", suits=1), "Join")
    await mod.slash("draw")
    entry = await mod.table()
    await mod.slash("deal", suits=1, number="1")
    await mod.slash("move", moves=START)
    saved = await mod.table()
    board = f"{mod.id}:{saved.id}:{saved.revision}"
    ids = {
        "me": mod.id,
        "board": board,
        "round": saved.id,
        "contest": entry.contest.id,
        "entry": entry.id,
    }

    async def tap(custom_id):
        return mod, await mod.tap_as_posted(custom_id.format(**ids))

    return tap


@pytest.mark.parametrize(("custom_id", "line"), STEPS.items())
async def test_a_posted_button_plays_the_same_step(tap, custom_id, line):
    player, _ = await tap(custom_id)
    assert (await player.saved()).position == Round.deal(1, 1).play(f"{START} {line}").position


@pytest.mark.parametrize(("custom_id", "shown"), ANSWERS.items())
async def test_a_posted_button_gives_the_same_answer(tap, custom_id, shown):
    _, answer = await tap(custom_id)
    chosen = [label for label, (_, option) in answer.options.items() if option.get("default")]
    assert shown in "\n".join([answer.text, *answer.buttons, *chosen])


def test_every_verb_is_listed():
    listed = {custom_id.partition(":")[0] for custom_id in [*STEPS, *ANSWERS]}
    on_no_message = {"type", "line", "stats"} | {
        v for v in Verb if v in IN_BROWSER and v not in TAPS
    }
    assert listed | on_no_message == set(Verb)


async def test_commands_keep_their_names_and_options(world, simcord_bot):
    tree = simcord_bot.tree
    found = {command.name: command.to_dict(tree)["options"] for command in tree.get_commands()}
    for name, options in COMMANDS.items():
        assert [option["name"] for option in found[name]][: len(options)] == options
