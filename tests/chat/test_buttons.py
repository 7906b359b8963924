"""Playing with one thumb."""

import re

import pytest

from bot.words.moves import describe, on_button
from engine import Position, Round
from engine.hints import hints
from engine.moves import DRAW
from engine.ranking import choices
from engine.telling import tell
from tests.chat.conftest import BLUE, GREEN, GREY
from tests.samples import a_draw_before, position, winning_line

# Four runs of twelve, and six empty columns.
RUNS = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
WIDE_OPEN = f"ks ks ks ks {RUNS} / {RUNS} / {RUNS} / {RUNS} / - / - / - / - / - / - | -"


async def one_tap(ann, board, game, move):
    button = [*board.rows[0], *board.rows[1]][move.source]
    if button["custom_id"].endswith(":{}.{}.{}".format(*move)):
        return await ann.press(board, button)
    label = describe(tell(game.view, move))
    while label not in board.options:
        await ann.choose(board, "More moves")
    return await ann.select(board, board.menus[0], [board.options[label][1]["value"]])


def with_the_first_gap(line, game):
    """The same win, with each move to an empty column made to the one that the board offers."""
    place = list(range(10))
    for step in game.play(" ".join(line)).history:
        play = step.play
        if play is not DRAW:
            if play.fills:
                other = place.index(game.view.empty_columns[0])
                place[other], place[play.target] = place[play.target], place[other]
            play = play._replace(source=place[play.source], target=place[play.target])
        game = game.apply(play)
        yield str(play)


async def two_taps(ann, board, game, move):
    await ann.tap(board, f"Col {move.source + 1}")
    await ann.tap(board, f"Col {move.target + 1}")
    if "How many" in board.text:
        label = on_button(game.view, move)
        await (ann.tap(board, label) if label in board.buttons else ann.choose(board, label[:-2]))


@pytest.mark.parametrize("style", [one_tap, two_taps])
async def test_a_deal_is_won_by_buttons_and_menu_alone(world, ann, style):
    if style is two_taps:
        await ann.tap(await ann.slash("settings"), "Moves: one tap")
    board, game = await ann.slash("deal", suits=1, number="3"), Round.deal(3, 1)
    before = len(world.requests)
    for written in with_the_first_gap(winning_line(1, deal=3), game):
        after = game.play(written)
        play = after.history[-1].play
        if play is DRAW:
            await ann.tap(board, f"Draw ({game.view.draws})")
        else:
            await style(ann, board, game, play)
        assert len(board.files) == 1
        game = after
    assert "You won in 90 moves" in board.text
    assert "first win" in board.text
    assert board.enabled == ["New deal", "Play this deal", "Review"]
    assert {request.json["type"] for request in world.requests[before:]} == {7}


async def test_green_follows_the_ranking_and_draw_is_lit_when_there_is_none(ann):
    await ann.slash("deal", suits=4, number="1")
    game, styles = Round.deal(1, 4), set()
    for _ in range(15):
        written = str(hints(game.view)[0].plan[0])
        game, board = game.play(written), await ann.slash("move", moves=written)
        view = game.view
        for source, button in enumerate(board.rows[0] + board.rows[1]):
            moves = [choice for choice in choices(view) if choice.play.source == source]
            assert button["disabled"] == (not moves)
            assert (button["style"] == GREEN) == any(choice.green for choice in moves[:1])
        green = any(button["style"] == GREEN for button in board.buttons.values())
        assert (board.rows[3][0]["style"] == BLUE) == (view.can_draw and not green)
        styles.add(board.rows[3][0]["style"])
    assert styles == {BLUE, GREY}


async def test_each_different_move_is_offered_once_when_there_are_hundreds(ann):
    board = await ann.sit_at(WIDE_OPEN)
    legal = Position.parse(WIDE_OPEN).view.card_moves
    on_buttons = [one for one in board.rows[0] if "→" in one["label"]]
    listed = []
    while (page := [label for label in board.options if "column" in label])[0] not in listed:
        listed += page
        await ann.choose(board, "More moves")
    assert len(legal) > 250
    assert len(listed) == len(set(listed)) == 4 * 12 - len(on_buttons)


async def test_two_taps_light_the_targets_and_can_be_cancelled(ann):
    await ann.tap(await ann.slash("settings"), "Moves: one tap")
    board = await ann.sit_at(position("part of a run may"))
    plain = await board.files[0].read()
    await ann.tap(board, "Col 1")
    assert [label for label in board.enabled if label[0] == "C"] == [
        "Cancel",
        "Col 2",
        "Col 3",
        "Col 10",
    ]
    assert await board.files[0].read() != plain
    await ann.tap(board, "Col 2")
    assert board.enabled[:4] == ["9♠→□", "8♠→□", "7♠→□", "Cancel"]
    await ann.tap(board, "Cancel")
    assert await board.files[0].read() == plain


async def test_an_old_board_plays_nothing_and_shows_the_round_as_it_is(world, ann):
    old = await ann.slash("deal", number="1")
    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.slash("draw")
    await ann.tap(old, "Draw (5)")
    assert ("nothing was played" in old.text, "Draw (4)" in old.enabled) == (True, True)

    await elsewhere.tap(await elsewhere.slash("deal", number="2"), "Deal #2, 1 suit")
    await ann.tap(old, "Draw (4)")
    assert "abandoned after 1 move" in old.text
    assert "Deal #2" in (await ann.tap(old, "My current round")).text
    assert (await ann.table()).moves == 0


async def test_another_players_board_obeys_only_them(ann, bob):
    board = await ann.slash("deal", number="1")
    before = await ann.table()
    for label in board.enabled:
        told = await bob.tap(board, label)
        assert (told.private, "/deal" in told.text) == (True, True)
    assert (await ann.table()) == before
    assert (await bob.tap(told, "2 suits")).text.startswith("**Bob** · 2 suits")


async def test_anyone_can_play_a_won_deal_and_the_won_board_stays(ann, bob):
    await ann.slash("deal", suits=2, number="1")
    won = await ann.slash("move", moves=" ".join(winning_line(2)))
    assert (await bob.tap(won, "Play this deal")).text.startswith("**Bob** · 2 suits · Deal #1\n")
    chooser = await ann.tap(won, "New deal")
    assert (await ann.tap(chooser, "4 suits")).id == chooser.id
    await ann.slash("draw")
    assert "You won" in won.text
    assert len(ann.messages) == 3


async def test_a_dead_end_says_why_and_offers_the_ways_back(ann):
    board = await ann.sit_at(a_draw_before("dead end"))
    await ann.tap(board, "Draw (1)")
    assert "only go back and forth" in board.text
    assert board.enabled[:3] == ["Restart", "New deal", "Go to…"]
    await ann.choose(board, next(iter(board.options)))
    assert "Draw (1)" in (await ann.choose(await ann.tap(board, "Go to…"), "The start")).enabled


async def test_more_holds_the_rest(world, ann):
    board = await ann.slash("deal", number="1")
    await ann.tap(board, "More")
    assert (await ann.tap(board, "Help")).private
    assert (await ann.tap(board, "Settings")).private
    assert (await ann.type_line(board, "10-1 d")).id == board.id
    assert (await ann.table()).moves == 2

    await ann.tap(await ann.tap(board, "More"), "Restart")
    await ann.tap(board, "Keep playing")
    await ann.tap(await ann.tap(board, "More"), "New deal")
    assert board.enabled == ["Cancel", "1 suit", "2 suits", "4 suits"]
    assert "4 suits" in (await ann.tap(board, "4 suits")).text

    lower = await ann.tap(await ann.tap(board, "More"), "Bring to bottom")
    assert [m.id for m in ann.messages if m.attachments] == [lower.id]
    await ann.tap(await ann.tap(lower, "More"), "Continue in DMs")
    assert (lower.files, "direct messages" in lower.text) == ([], True)
    assert "4 suits" in world.in_dm(ann).messages[-1].content


async def test_closed_direct_messages_give_a_private_board(world, ann):
    board = await ann.tap(await ann.slash("deal"), "More")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    private = await ann.tap(board, "Continue in DMs")
    assert (private.private, "cannot send you" in private.text) == (True, True)
    assert "Draw (4)" in (await ann.tap(private, "Draw (5)")).enabled


async def test_refused_uploads_give_the_text_board_with_a_note(world, ann):
    board = await ann.slash("deal", number="1")
    world.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    await ann.tap(board, "Draw (5)")
    assert (board.files, "Attach Files" in board.text, "8♠" in board.text) == ([], True, True)


async def test_settings_are_kept_and_change_the_board(ann, bob):
    board = await ann.slash("deal", suits=4, number="1")
    pictures = {await board.files[0].read()}
    settings = await ann.slash("settings")
    await ann.tap(settings, "Suits: four colours")
    for theme in ("Green", "Dark", "High contrast"):
        await ann.choose(settings, f"Theme: {theme}")
        board = await ann.tap(settings, "Show my board")
        pictures.add(await board.files[0].read())
    assert len(pictures) == 4

    await ann.tap(settings, "Board: picture")
    await ann.tap(settings, "Seen by: everyone")
    text = await ann.tap(board, "Draw (5)")
    assert (text.private, text.files, "8♥" in text.text) == (True, [], True)
    assert bob.messages == []
    assert "Seen by: only me" in (await ann.slash("settings")).enabled


async def test_hint_marks_a_move_and_the_fourth_help_asks_first(ann, deal_one):
    board = await ann.slash("deal")
    assert "Ranked: a win counts" in board.text
    plain = await board.files[0].read()
    await ann.tap(board, "Hint")
    assert ("(turns a card)" in board.text, await board.files[0].read() != plain) == (True, True)
    await ann.tap(board, "Hint")
    shown = board.text.split("Hint 2 of ")[1].split(": ")[1].split(" (")[0]
    board = await ann.slash("auto")
    assert f"Auto played {shown}:" in board.text
    await ann.tap(await ann.tap(board, "Auto"), "Auto")
    assert (await ann.tap(board, "Auto")).enabled == ["Keep ranking", "Auto anyway"]
    assert "Ranked: " in (await ann.tap(board, "Keep ranking")).text
    board = await ann.tap(await ann.slash("hint"), "Hint anyway")
    assert "Not ranked" in board.text


async def test_the_solver_offers_a_rewind_and_then_its_line(world, ann, deal_one):
    world.solver.knows(Round.deal(1, 1).play(" ".join(winning_line(1))))
    await ann.slash("deal")
    await ann.slash("move", moves="10-1 d d")
    board = await ann.slash("solve")
    assert board.enabled == ["Keep ranking", "Ask anyway"]
    await ann.tap(board, "Ask anyway")
    assert ("No way found" in board.text, "sees every card" in board.text) == (True, True)
    await ann.tap(board, "Rewind 2 steps")
    assert "Yes, you can" in board.text
    assert re.search(r"86 moves to go: \S+ onto \S+, column 8 to 10", board.text)
    assert "85 moves to go" in (await ann.tap(board, "Auto")).text
    assert len(ann.messages) == 1

    world.solver.broken = True
    told = await ann.tap(await ann.tap(board, "More"), "Can I still win?")
    assert (told.private, "unavailable" in told.text, "looking" in board.text) == (
        True,
        True,
        False,
    )
