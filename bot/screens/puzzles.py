"""Puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate

from bot.games.coach.puzzle_book import NUMBERS, puzzle
from bot.games.coach.puzzles import Attempt
from bot.games.round import actions
from bot.model.records import PuzzleOutcome
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb
from bot.screens.screen import Board, Button, Buttons, Note, Part, Screen, Style, bold
from bot.screens.study import Study, packed, unpacked
from bot.words import board as board_words
from bot.words import moves as move_words
from bot.words import puzzles as words
from engine.cards import KING, MODES
from engine.gestures import Gesture
from engine.moves import UNDO, Move, Play, Retrace, Step
from engine.puzzles import quiet_moves
from engine.requests import resolve
from engine.telling import tell
from engine.view import COLUMNS, View
from render.diagram import puzzle_picture
from render.naming import MODE
from render.scene import Look, Scene

taps: Taps[Context] = Taps()


class _Ask(IntEnum):
    """What a puzzle's button asks for. Its `detail` is a column, or a count of moves."""

    PLAY = 0
    PICK = 1
    BACK_TO = 2
    RETRY = 3
    ANSWER = 4
    NEXT = 5
    HINT = 6


async def open_puzzle(
    context: Context, suits: int | None, number: int | None, *, private: bool = True
) -> None:
    attempt = await context.games.puzzling.start(context.actor, suits, number)
    await context.show(_playing(context, attempt), in_place=False, private=private)


@taps.on(Verb.PUZZLE, anyone=True)
async def tap_open(context: Context, control: Control) -> None:
    suits, number = control.arg(0, (0, *MODES), 0), control.arg(1, range(NUMBERS.stop), 0)
    await open_puzzle(context, suits or None, number or None)


@taps.on(Verb.ATTEMPT, anyone=True)
async def tap_attempt(context: Context, control: Control) -> None:
    if control.owner != context.actor.id:
        await tap_open(context, control)  # an onlooker gets the same puzzle to themselves
        return
    puzzling, actor = context.games.puzzling, context.actor
    suits, number = control.arg(0, MODES), control.arg(1, NUMBERS)
    ask = _Ask(control.arg(2, list(_Ask)))
    detail = control.arg(3, range(COLUMNS if ask is _Ask.PICK else KING))
    if ask is _Ask.NEXT:
        screen = _playing(context, await puzzling.start(actor, suits, None))
    elif ask is _Ask.ANSWER:
        screen = _answering(context, await puzzling.answer(actor, suits, number, detail))
    elif ask in (_Ask.RETRY, _Ask.HINT):
        attempt = await puzzling.give_up_try(actor, suits, number)
        if ask is _Ask.HINT:
            attempt = replace(attempt, answer=puzzle(suits, number).line[0])
        screen = _playing(context, attempt)
    else:
        attempt = await puzzling.play(actor, suits, number, unpacked(control.args[4:]))
        screen = _playing(context, attempt, detail if ask is _Ask.PICK else None)
    await context.show(screen)


async def play_typed(context: Context, again: Control, typed: str) -> None:
    """Play a typed line on the attempt that `again` shows. It is played whole, or not at all."""
    attempt = await _attempt(context, again, unpacked(again.args[4:]))
    line = list(attempt.line)
    found = puzzle(attempt.suits, attempt.number)
    views = list(accumulate(line, View.after, initial=found.position.view))
    for request in actions.typed(typed).requests:
        if request is UNDO and line:
            del line[-1], views[-1]
            continue
        view = views[-1]
        if found.is_solved(view):
            break
        if len(line) == attempt.most_moves:
            await context.tell(words.NO_WAY_ON())
            return
        move = None if isinstance(request, Retrace) else resolve(view, request)
        if not isinstance(move, Move) or move not in quiet_moves(view):
            await context.tell(words.RULES())
            return
        line.append(move)
        views.append(view.after(move))
    await context.show(_playing(context, await _attempt(context, again, line)))


async def undo(context: Context, again: Control, steps: int) -> None:
    line = unpacked(again.args[4:])[:-steps]
    await context.show(_playing(context, await _attempt(context, again, line)))


async def _attempt(context: Context, control: Control, line: Sequence[Play]) -> Attempt:
    suits, number = control.arg(0, MODES), control.arg(1, NUMBERS)
    return await context.games.puzzling.play(context.actor, suits, number, line)


def _playing(context: Context, attempt: Attempt, picked: int | None = None) -> Screen:
    player, line, moves = context.actor.id, attempt.line, attempt.moves
    if attempt.solved:
        return _screen(context, attempt, [f"**{_praise(attempt)}**", _onwards(player, attempt)])
    if picked is not None:
        return _screen(context, attempt, _study(player, attempt).moves_from(picked), picked)
    urged = Style.GREY if moves else Style.BLUE
    retry = Button(words.RETRY(), _on(player, attempt, _Ask.RETRY), urged, on=bool(line))
    asking = [
        Button(words.FIRST_MOVE(), _on(player, attempt, _Ask.HINT), on=attempt.answer is None),
        Button(words.SHOW_ANSWER(), _on(player, attempt, _Ask.ANSWER)),
    ]
    said = words.MOVES_LEFT(attempt.most_moves - len(line)) if moves else f"**{words.NO_WAY_ON()}**"
    if attempt.answer:
        said = words.BEGIN_WITH(move=move_words.describe(tell(attempt.view, attempt.answer)))
    if context.actor.in_browser:  # where the cards themselves move, and Undo is always there
        return _screen(context, attempt, [said, [retry, *asking]])
    columns = _study(player, attempt).column_buttons()
    undo = Button(board_words.UNDO(), _undo(player, attempt), on=bool(line))
    return _screen(context, attempt, [said, columns, [undo, retry], asking])


def _praise(attempt: Attempt) -> str:
    if attempt.outcome is PuzzleOutcome.ANSWER_SEEN:
        return words.SOLVED_AFTER_ANSWER()
    return words.SOLVED_AT_ONCE(attempt.run) if attempt.run > 1 else words.SOLVED()


def _study(player: int, attempt: Attempt) -> Study:
    line = attempt.line
    return Study(
        attempt.view,
        attempt.moves,
        so_far=_on(player, attempt, _Ask.BACK_TO, line=line),
        playing=lambda move: _on(player, attempt, _Ask.PLAY, line=(*line, move)),
        picking=lambda column: _on(player, attempt, _Ask.PICK, column, line),
        two_taps=attempt.preferences.two_taps,
    )


def _answering(context: Context, attempt: Attempt) -> Screen:
    player, played = context.actor.id, len(attempt.line)
    retry = Button(words.RETRY(), _on(player, attempt, _Ask.RETRY))
    if attempt.answer is None:
        start = puzzle(attempt.suits, attempt.number).position.view
        said = words.ANSWER_LINE(line=move_words.describe_line(start, attempt.line))
        rows = [_onwards(player, attempt), [retry]]
    else:
        move = move_words.describe(tell(attempt.view, attempt.answer))
        said = words.ANSWER_MOVE(step=played + 1, steps=attempt.most_moves, move=move)
        step = Button(words.NEXT_MOVE(), _on(player, attempt, _Ask.ANSWER, played + 1), Style.BLUE)
        rows = [[step, retry, Button(words.NEXT_PUZZLE(), _on(player, attempt, _Ask.NEXT))]]
    return _screen(context, attempt, [said, *rows], answering=True)


def _screen(
    context: Context,
    attempt: Attempt,
    parts: Sequence[Part],
    picked: int | None = None,
    *,
    answering: bool = False,
) -> Screen:
    title = words.TITLE(number=attempt.number, mode=MODE(attempt.suits))
    goal = words.GOALS[attempt.goal](attempt.most_moves)
    board = _board(context.actor.id, attempt, picked, answering)
    if context.actor.in_browser:
        rules: list[Part] = [] if attempt.line or answering else [words.RULES()]
        return Screen(title, [*parts, *rules, board], goal)
    heading = f"{bold(context.actor.name)} · {title}"
    return Screen("", [heading, f"**{goal}**", Note(words.RULES()), *parts, board])


def _board(player: int, attempt: Attempt, picked: int | None, answering: bool) -> Board:
    line, chosen = attempt.line, attempt.preferences
    # A run that has left takes the cards of the last move with it, so there is nothing to mark.
    last = Step(line[-1]) if line and not attempt.solved else None
    scene = Scene(
        attempt.view, len(line), last=last, hint=attempt.answer, selected=picked, bare=True
    )
    look = Look(chosen.theme, chosen.four_colour_for(attempt.suits))
    if answering:
        again = _on(player, attempt, _Ask.ANSWER, len(line))
        moves = {attempt.answer: _on(player, attempt, _Ask.ANSWER, len(line) + 1)}
        undo = _on(player, attempt, _Ask.ANSWER, len(line) - 1)
    else:
        study = _study(player, attempt)
        again, undo = study.so_far, _undo(player, attempt)
        moves = {move: study.playing(move) for move in attempt.moves}
    return Board.of(
        scene,
        look,
        puzzle_picture,
        name=f"puzzle {attempt.suits} {attempt.number}",
        again=again,
        moves={move: control for move, control in moves.items() if move},
        undo=undo if line and not attempt.solved else None,
        rules=words.RULES() if attempt.moves and not answering else "",
    )


def _onwards(player: int, attempt: Attempt) -> Buttons:
    """The next puzzle in this mode, or in another."""
    row = [Button(words.NEXT_PUZZLE(), _on(player, attempt, _Ask.NEXT), Style.GREEN)]
    for suits in MODES:
        if suits != attempt.suits:
            args = (suits, attempt.number, _Ask.NEXT, 0)
            row.append(Button(MODE(suits), Control(Verb.ATTEMPT, player, args=args)))
    return row


def _undo(player: int, attempt: Attempt) -> Control:
    return _on(player, attempt, _Ask.BACK_TO, line=attempt.line[:-1])


def _on(
    player: int, attempt: Attempt, ask: _Ask, detail: int = 0, line: Sequence[Gesture] = ()
) -> Control:
    args = (attempt.suits, attempt.number, ask, detail, *packed(line))
    return Control(Verb.ATTEMPT, player, args=args)
