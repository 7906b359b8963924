"""/puzzle. The moves so far travel in each button, so an attempt outlasts a restart."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from discord import app_commands

from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.context import ChatContext
from bot.chat.message import ActionRow, Message, drawn, in_fives
from bot.games.coach.puzzle_book import NUMBERS
from bot.games.coach.puzzles import Attempt
from bot.screens.context import Taps
from bot.screens.controls import Control, Verb
from bot.screens.screen import (
    Button,
    Screen,
    Style,
    bold,
    position_picture,
)
from bot.words import board as board_words
from bot.words import commands as about
from bot.words import moves as move_words
from bot.words import puzzles as words
from engine.cards import KING, MODES
from engine.moves import Move, Step
from engine.telling import tell
from engine.view import COLUMNS
from render.diagram import puzzle_picture
from render.naming import MODE
from render.scene import Look, Scene

commands = Commands()
taps: Taps[ChatContext] = Taps()

_MOVE_CODES = COLUMNS * COLUMNS * KING
_MOVES_A_NUMBER = 6  # which keeps each under 20 digits, and twelve moves inside a `custom_id`


class _Ask(IntEnum):
    """What a puzzle's button asks for. Its `detail` is a column, or a count of moves."""

    PLAY = 0
    PICK = 1
    BACK_TO = 2
    RETRY = 3
    ANSWER = 4
    NEXT = 5


@commands.add("puzzle", about.PUZZLE)
@describe(suits=about.PUZZLE_SUITS, number=about.PUZZLE_NUMBER)
@app_commands.choices(suits=SUITS)
async def puzzle(
    context: ChatContext,
    suits: int | None = None,
    number: app_commands.Range[int, 1, NUMBERS[-1]] | None = None,
) -> None:
    attempt = await context.games.puzzling.start(context.actor, suits, number)
    profile = await context.games.profiles.get(context.actor)
    await context.reply.post(_playing(context, attempt), private=profile.private)


@taps.on(Verb.PUZZLE, anyone=True)
async def tap_open(context: ChatContext, control: Control) -> None:
    suits, number = control.arg(0, (0, *MODES), 0), control.arg(1, range(NUMBERS.stop), 0)
    attempt = await context.games.puzzling.start(context.actor, suits or None, number or None)
    await context.reply.post(_playing(context, attempt), private=True)


@taps.on(Verb.ATTEMPT, anyone=True)
async def tap_attempt(context: ChatContext, control: Control) -> None:
    if control.owner != context.actor.id:
        await tap_open(context, control)  # an onlooker gets the same puzzle to themselves
        return
    puzzling, actor = context.games.puzzling, context.actor
    suits, number = control.arg(0, MODES), control.arg(1, NUMBERS)
    ask = _Ask(control.arg(2, list(_Ask)))
    detail = control.arg(3, range(COLUMNS if ask is _Ask.PICK else KING))
    if ask is _Ask.NEXT:
        message = _playing(context, await puzzling.start(actor, suits, None))
    elif ask is _Ask.ANSWER:
        message = _answering(context, await puzzling.answer(actor, suits, number, detail))
    else:
        attempt = await puzzling.play(actor, suits, number, _unpacked(control.args[4:]))
        message = _playing(context, attempt, detail if ask is _Ask.PICK else None)
    await context.put(message)


def _playing(context: ChatContext, attempt: Attempt, picked: int | None = None) -> Message:
    player, line, moves = context.actor.id, attempt.line, attempt.moves
    if attempt.solved:
        said = words.SOLVED() if attempt.counts else words.SOLVED_AFTER_ANSWER()
        return _message(context, attempt, f"**{said}**", [_onwards(player, attempt)])
    if picked is not None:
        cancel = Button(board_words.CANCEL(), _on(player, attempt, _Ask.BACK_TO, line=line))
        rows = [*in_fives(_moves_from(player, attempt, picked)), [cancel]]
        return _message(context, attempt, words.WHICH_MOVE(column=picked + 1), rows, picked)
    undo = _on(player, attempt, _Ask.BACK_TO, line=line[:-1])
    urged = Style.GREY if moves else Style.BLUE
    actions = [
        Button(board_words.UNDO(), undo, on=bool(line)),
        Button(words.RETRY(), _on(player, attempt, _Ask.RETRY), urged, on=bool(line)),
        Button(words.SHOW_ANSWER(), _on(player, attempt, _Ask.ANSWER)),
    ]
    columns = [_column(player, attempt, moves, column) for column in range(COLUMNS)]
    said = words.MOVES_LEFT(attempt.most_moves - len(line)) if moves else f"**{words.NO_WAY_ON()}**"
    return _message(context, attempt, said, [*in_fives(columns), actions])


def _answering(context: ChatContext, attempt: Attempt) -> Message:
    player, played = context.actor.id, len(attempt.line)
    retry = Button(words.RETRY(), _on(player, attempt, _Ask.RETRY))
    if attempt.answer is None:
        said = words.ANSWER_LINE(line=" ".join(map(str, attempt.line)))
        return _message(context, attempt, said, [_onwards(player, attempt), [retry]])
    move = move_words.describe(tell(attempt.view, attempt.answer))
    said = words.ANSWER_MOVE(step=played + 1, steps=attempt.most_moves, move=move)
    step = Button(words.NEXT_MOVE(), _on(player, attempt, _Ask.ANSWER, played + 1), Style.BLUE)
    skip = Button(words.NEXT_PUZZLE(), _on(player, attempt, _Ask.NEXT))
    return _message(context, attempt, said, [[step, retry, skip]])


def _message(
    context: ChatContext,
    attempt: Attempt,
    said: str,
    rows: list[ActionRow],
    picked: int | None = None,
) -> Message:
    title = words.TITLE(number=attempt.number, mode=MODE(attempt.suits))
    lines = [
        f"{bold(context.actor.name)} · {title}",
        f"**{words.GOALS[attempt.goal](attempt.most_moves)}**",
        f"-# {words.RULES()}",
        said,
    ]
    # A run that has left takes the cards of the last move with it, so there is nothing to mark.
    last = Step(attempt.line[-1]) if attempt.line and not attempt.solved else None
    scene = Scene(attempt.view, last=last, hint=attempt.answer, selected=picked, bare=True)
    chosen = attempt.preferences
    look = Look(chosen.theme, chosen.four_colour_for(attempt.suits))
    shown = position_picture(scene, look, puzzle_picture)
    return replace(drawn(Screen("", [*lines, shown]), text_only=chosen.text_board), rows=rows)


def _column(player: int, attempt: Attempt, moves: Sequence[Move], column: int) -> Button:
    """No button is green: finding the good move is the puzzle."""
    own = [move for move in moves if move.source == column]
    if len(own) == 1 and not attempt.preferences.two_taps:
        play = _on(player, attempt, _Ask.PLAY, line=(*attempt.line, own[0]))
        return Button(f"{column + 1}→{own[0].target + 1}", play)
    pick = _on(player, attempt, _Ask.PICK, column, attempt.line)
    return Button(f"{column + 1}…" if own else str(column + 1), pick, on=bool(own))


def _moves_from(player: int, attempt: Attempt, column: int) -> list[Button]:
    return [
        Button(
            f"{attempt.view.columns[column][-move.size]}→{move.target + 1}",
            _on(player, attempt, _Ask.PLAY, line=(*attempt.line, move)),
        )
        for move in attempt.moves
        if move.source == column
    ]


def _onwards(player: int, attempt: Attempt) -> ActionRow:
    """The next puzzle in this mode, or in another."""
    row = [Button(words.NEXT_PUZZLE(), _on(player, attempt, _Ask.NEXT), Style.GREEN)]
    for suits in MODES:
        if suits != attempt.suits:
            args = (suits, attempt.number, _Ask.NEXT, 0)
            row.append(Button(MODE(suits), Control(Verb.ATTEMPT, player, args=args)))
    return row


def _on(
    player: int, attempt: Attempt, ask: _Ask, detail: int = 0, line: Sequence[Move] = ()
) -> Control:
    args = (attempt.suits, attempt.number, ask, detail, *_packed(line))
    return Control(Verb.ATTEMPT, player, args=args)


def _packed(line: Sequence[Move]) -> list[int]:
    """A move's code is never 0, since its size is not."""
    codes = [(move.source * COLUMNS + move.target) * KING + move.size for move in line]
    groups = (codes[at : at + _MOVES_A_NUMBER] for at in range(0, len(codes), _MOVES_A_NUMBER))
    return [sum(code * _MOVE_CODES**place for place, code in enumerate(each)) for each in groups]


def _unpacked(numbers: Sequence[int]) -> list[Move]:
    line = []
    for number in numbers:
        while number:
            number, code = divmod(number, _MOVE_CODES)
            source, target = divmod(code // KING, COLUMNS)
            line.append(Move(source, target, code % KING))
    return line
