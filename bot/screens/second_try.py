"""Find the better move: a moment of a review comes back, with no green and no answer."""

from collections.abc import Sequence
from enum import IntEnum

from bot.games.coach.reviewing import Moment, Review
from bot.games.coach.second_try import SecondTry, TryVerdict, replay
from bot.games.round import actions
from bot.games.round.table import Table
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb
from bot.screens.review import about_review, moment_of, ways_on, you_played
from bot.screens.screen import Board, Button, Part, Screen, Style
from bot.screens.study import Study, packed, unpacked
from bot.words import board as board_words
from bot.words import puzzles as puzzle_words
from bot.words import review as words
from bot.words import scenes
from bot.words.moves import describe
from engine.gestures import Gesture, as_one, first_gesture
from engine.moves import DRAW, UNDO, Play, Retrace, Step
from engine.refusals import check
from engine.requests import resolve
from engine.round import score
from engine.telling import tell
from engine.view import COLUMNS
from render.picture import picture
from render.scene import Scene

taps: Taps[Context] = Taps()


class _Ask(IntEnum):
    """What a button asks for. Its `detail` is a column, or only sets it apart from another."""

    PLAY = 0
    PICK = 1
    BACK_TO = 2
    HINT = 3


@taps.on(Verb.SECOND_TRY)
async def tap_try(context: Context, control: Control) -> None:
    ask = _Ask(control.arg(1, list(_Ask), _Ask.PLAY))
    picked = control.arg(2, range(COLUMNS)) if ask is _Ask.PICK else None
    if found := await moment_of(context, control):
        await _show(context, *found, unpacked(control.args[3:]), picked, hint=ask is _Ask.HINT)


async def play_typed(context: Context, again: Control, typed: str) -> None:
    """Play a typed line on the try that `again` shows. It stops at the next new card."""
    if not (found := await moment_of(context, again)):
        return
    line = unpacked(again.args[3:])
    for request in actions.typed(typed).requests:
        attempt = replay(found[2], line)
        if isinstance(request, Retrace):
            line = line[:-1] if request is UNDO else line
        elif attempt.onward:
            line.append(resolve(attempt.view, request))
            check(attempt.view, line[-1])
    await _show(context, *found, line)


async def undo(context: Context, again: Control, steps: int) -> None:
    if found := await moment_of(context, again):
        await _show(context, *found, unpacked(again.args[3:])[:-steps])


async def _show(
    context: Context,
    table: Table,
    review: Review,
    moment: Moment,
    line: Sequence[Play],
    picked: int | None = None,
    *,
    hint: bool = False,
) -> None:
    attempt = await context.games.second_tries.play(context.actor, moment, line)
    line_so_far, view = attempt.line, attempt.view

    def asking(ask: _Ask, line: Sequence[Gesture] = (), detail: int = 0) -> Control:
        return about_review(Verb.SECOND_TRY, review, moment.place, ask, detail, *packed(line))

    study = Study(
        view,
        attempt.onward,
        so_far=asking(_Ask.BACK_TO, line_so_far),
        playing=lambda gesture: asking(_Ask.PLAY, (*line_so_far, gesture)),
        picking=lambda column: asking(_Ask.PICK, line_so_far, column),
        two_taps=table.preferences.two_taps,
    )
    first = as_one(first_gesture(moment.view, moment.better)) if hint and not line else None
    undo = asking(_Ask.BACK_TO, line_so_far[:-1], 1)
    board = Board.of(
        _scene(moment, attempt, first, picked),
        scenes.look(table),
        picture,
        name=f"try {review.round} {moment.move}",
        again=study.so_far,
        moves={gesture: study.playing(gesture) for gesture in attempt.onward},
        undo=undo if line else None,
    )
    help_row = [
        Button(puzzle_words.FIRST_MOVE(), asking(_Ask.HINT), on=first is None),
        Button(puzzle_words.SHOW_ANSWER(), about_review(Verb.ANSWER, review, moment.place)),
    ]
    parts: list[Part]
    if attempt.verdict:
        found = attempt.verdict is TryVerdict.AS_GOOD
        again = Button(puzzle_words.RETRY(), asking(_Ask.PLAY), Style.GREY if found else Style.BLUE)
        onwards = ways_on(review, moment, Style.GREEN if found else Style.GREY)
        said = f"**{words.VERDICTS[attempt.verdict]()}**"
        parts = [said, [again, *help_row[found:]], onwards]
    elif picked is not None:
        parts = study.moves_from(picked)
    else:
        parts = [words.PLAY_ON()] if line else [you_played(moment), words.FIND_A_WAY()]
        if first:
            parts = [puzzle_words.BEGIN_WITH(move=describe(tell(view, first))), words.PLAY_ON()]
        if context.actor.in_browser:  # where the cards themselves move, and Undo is always there
            parts.append(help_row)
        else:
            style = Style.BLUE if first is DRAW else Style.GREY
            label = board_words.DRAW(draws=view.draws)
            steps = [
                Button(label, study.playing(DRAW), style, on=view.can_draw),
                Button(board_words.UNDO(), undo, on=bool(line)),
            ]
            parts += [study.column_buttons(), steps, help_row]
    await context.show(Screen(words.FIND_BETTER(), [*parts, board]))


def _scene(moment: Moment, attempt: SecondTry, hint: Play | None, picked: int | None) -> Scene:
    view, moves = attempt.view, moment.move - 1 + len(attempt.line)
    # A draw is not shown, and a run that has left takes the cards of the last move with it.
    marked = attempt.line and DRAW not in attempt.line and view.finished == moment.view.finished
    last = Step(as_one(attempt.line[-1])) if marked else None
    return Scene(view, moves, score(moves, len(view.finished)), None, last, hint, picked)
