"""A round's review: an overview, a page for each step of each better plan, and practice."""

from bot.games.coach.reviewing import Moment, Review
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens.advice import ask_first
from bot.screens.context import Context, Taps
from bot.screens.controls import ID, PAGE, Control, Verb, on
from bot.screens.screen import Board, Button, Buttons, Note, Part, Picture, Screen, Style
from bot.words import captions, scenes
from bot.words import review as words
from bot.words.moves import by_its_cards, describe, describe_line
from bot.words.reasons import say
from engine.moves import Move
from engine.round import score
from engine.telling import tell
from render.odds import odds_plot, odds_text, percent
from render.picture import picture
from render.scene import Scene

taps: Taps[Context] = Taps()


@taps.on(Verb.REVIEW)
async def tap_review(context: Context, control: Control) -> None:
    """On a board, the subject is the round and the argument consent. A menu names the round."""
    round_id = control.subject or control.arg(0, ID)
    sure = bool(control.subject) and control.flag(0)
    table, review = await context.games.reviewing.review(
        context.actor, round_id, sure=sure, waiting=context.show_waiting
    )
    if not table.over:  # the review is help, so the round's board has to follow
        await _show_round(context, table)
    if review:
        await context.show(overview(table, review), in_place=False)


@taps.on(Verb.REVIEW_PAGE)
async def tap_page(context: Context, control: Control) -> None:
    reviewing = context.games.reviewing
    table, review = await reviewing.review(context.actor, control.subject, control.revision)
    place = control.arg(0, PAGE)
    if review is None:
        await _show_round(context, table)
    elif 0 < place <= len(review.moments):
        step = min(control.arg(1, PAGE, 0), len(review.moments[place - 1].better) - 1)
        await context.show(_moment(context, table, review, place - 1, step))
    else:  # a later version of the bot may find fewer moments
        await context.show(overview(table, review))


@taps.on(Verb.PRACTISE)
async def tap_try(context: Context, control: Control) -> None:
    move = control.arg(0, PAGE)
    table = await context.games.practice.begin(
        context.actor, control.subject, control.revision, move
    )
    await context.show_table(table, in_place=False)


@taps.on(Verb.END_PRACTICE)
async def tap_end_practice(context: Context, control: Control) -> None:
    table = await context.games.practice.leave(context.actor)
    # A practice board is private, and the player's own round may not be.
    await context.show_table(table, in_place=table.private, takes_over=True)


def review_buttons(table: Table) -> Buttons:
    if not (table.can_review and table.can_undo):
        return []
    return [Button(words.REVIEW(), on(table, Verb.REVIEW))]


def practice_buttons(table: Table) -> Buttons:
    if table.kind is not Kind.PRACTICE:
        return []
    return [Button(words.END_PRACTICE(), on(table, Verb.END_PRACTICE))]


async def _show_round(context: Context, table: Table) -> None:
    question = ask_first(table, words.REVIEW, words.REVIEW_ANYWAY, on(table, Verb.REVIEW, True))
    await context.show_table(table, question, takes_over=True)


def overview(table: Table, review: Review) -> Screen:
    marked, said = [moment.move for moment in review.moments], odds_text(review.odds)

    def plot() -> bytes:
        return odds_plot(review.odds, marked, scenes.look(table))

    parts: list[Part] = [say(review.summing)]
    if review.sound and review.moments:
        parts.append(words.SLIPS())
    for place, moment in enumerate(review.moments, start=1):
        play = by_its_cards(tell(moment.view, moment.played))
        parts.append(f"{place}. {words.COST(move=moment.move, play=play, **_odds(moment))}")
    parts += [
        _moment_buttons(table, review, None),
        Picture("odds.png", plot, said, lambda: said),
        Note(words.FAIRLY()),
    ]
    deal = captions.title(table.kind, table.suits)
    if table.number is not None:
        deal += f" · {captions.deal_name(table.number)}"
    return Screen(words.TITLE(), parts, deal)


def _moment(context: Context, table: Table, review: Review, index: int, step: int) -> Screen:
    """The position after `step` steps of the better plan, with the next one marked."""
    moment = review.moments[index]
    plan, view = moment.better, moment.view
    for play in plan[:step]:
        if isinstance(play, Move):
            view = view.after(play)
    played = [words.YOU_PLAYED(move=describe(tell(moment.view, moment.played)))]
    if moment.flaw:
        played.append(say(moment.flaw))
    marked, moves = describe(tell(view, plan[step])), moment.move - 1 + step
    scene = Scene(view, moves, score(moves, len(view.finished)), seconds=None, hint=plan[step])
    again = _control(Verb.REVIEW_PAGE, table, review, index + 1, step)
    name = f"review {review.round} {moment.move}"
    board = Board.of(scene, scenes.look(table), picture, name=name, again=again)
    title = words.MOMENT_TITLE(move=moment.move, **_odds(moment))
    this_step = words.PLAN_STEP(step=step + 1, steps=len(plan), move=marked)
    merits, stepping = " ".join(map(say, moment.merits)), _step_buttons(table, review, index, step)
    others = _moment_buttons(table, review, index)
    better = words.BETTER(line=describe_line(moment.view, plan))
    if context.actor.in_browser:  # beside the cards, there is room for a few lines
        said = [*played, better] if step == 0 else [better, merits]
        if len(plan) == 1:
            said.append(merits)
        return Screen(title, [*said, board, stepping, others[:1]], this_step)
    return Screen(
        title, [" ".join(played), better, merits, stepping, Note(this_step), board, others]
    )


def _odds(moment: Moment) -> dict[str, str]:
    return {"better": percent(moment.odds_better), "played": percent(moment.odds_played)}


def _control(verb: Verb, table: Table, review: Review, *args: int) -> Control:
    return Control(verb, table.owner, review.round, review.line, args)


def _step_buttons(table: Table, review: Review, index: int, step: int) -> Buttons:
    moment = review.moments[index]
    practise = _control(Verb.PRACTISE, table, review, moment.move)

    def to(other: int, way: int) -> Control:
        # No two controls in a message may be the same, so each says which way it goes.
        return _control(Verb.REVIEW_PAGE, table, review, index + 1, max(0, other), way)

    return [
        Button(words.STEP_BACK(), to(step - 1, 0), on=step > 0),
        Button(words.STEP_ON(), to(step + 1, 1), Style.BLUE, on=step + 1 < len(moment.better)),
        *([] if table.in_contest else [Button(words.TRY(), practise, Style.GREEN)]),
    ]


def _moment_buttons(table: Table, review: Review, shown: int | None) -> Buttons:
    row = [
        Button(
            words.MOMENT(place=index + 1, move=moment.move),
            _control(Verb.REVIEW_PAGE, table, review, index + 1),
            Style.BLUE if shown is None else Style.GREY,
        )
        for index, moment in enumerate(review.moments)
        if index != shown
    ]
    if shown is not None:
        row.insert(0, Button(words.OVERVIEW(), _control(Verb.REVIEW_PAGE, table, review, 0)))
    return row


_overview = overview
