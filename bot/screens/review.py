"""A round's review: an overview, the round step by step, each better plan, and practice."""

from dataclasses import replace

from bot.games.coach.reviewing import Moment, Review
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens.advice import ask_first
from bot.screens.context import Context, Taps
from bot.screens.controls import ID, PAGE, Control, Verb, on
from bot.screens.screen import (
    Board,
    Button,
    Buttons,
    Grid,
    Items,
    Note,
    Part,
    Picture,
    Screen,
    Style,
)
from bot.words import captions, scenes
from bot.words import review as words
from bot.words.moves import by_its_cards, describe, describe_line
from bot.words.plans import PLAN
from bot.words.reasons import say
from engine.gestures import as_one, end_of, gestures
from engine.purposes import purpose
from engine.round import score
from engine.tally import Tally
from engine.telling import tell
from render.odds import Plot, about, odds_plot, odds_strip, odds_text, with_plot
from render.outcomes import side_by_side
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
async def tap_plan(context: Context, control: Control) -> None:
    if found := await moment_of(context, control):
        await context.show(_plan_step(context, *found, control.arg(1, PAGE, 0)))


@taps.on(Verb.ANSWER)
async def tap_answer(context: Context, control: Control) -> None:
    if found := await moment_of(context, control):
        await context.show(_answer(context, *found))


@taps.on(Verb.REPLAY)
async def tap_replay(context: Context, control: Control) -> None:
    reviewing = context.games.reviewing
    table, review = await reviewing.review(context.actor, control.subject, control.revision)
    if review is None:
        await _show_round(context, table)
    else:
        await context.show(await _round_step(context, table, review, control.arg(0, PAGE)))


@taps.on(Verb.PRACTISE)
async def tap_practise(context: Context, control: Control) -> None:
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


async def moment_of(context: Context, control: Control) -> tuple[Table, Review, Moment] | None:
    """The moment that a control names. With none, it shows the overview or the round instead."""
    reviewing = context.games.reviewing
    table, review = await reviewing.review(context.actor, control.subject, control.revision)
    place = control.arg(0, PAGE)
    if review is None:
        await _show_round(context, table)
    elif 0 < place <= len(review.moments):
        return table, review, review.moments[place - 1]
    else:  # a later version of the bot may find fewer moments
        await context.show(overview(table, review))
    return None


def review_buttons(table: Table) -> Buttons:
    if not (table.can_review and table.can_undo):
        return []
    return [Button(words.REVIEW(), on(table, Verb.REVIEW))]


def practice_buttons(table: Table) -> Buttons:
    if table.kind is not Kind.PRACTICE:
        return []
    return [Button(words.END_PRACTICE(), on(table, Verb.END_PRACTICE))]


def about_review(verb: Verb, review: Review, *args: int) -> Control:
    """It needs no owner, since only a round's player can load its review."""
    return Control(verb, subject=review.round, revision=review.line, args=args)


def ways_on(review: Review, moment: Moment, style: Style = Style.GREY) -> Buttons:
    back = Button(words.OVERVIEW(), about_review(Verb.REVIEW_PAGE, review, 0))
    if moment.place == len(review.moments):
        return [back]
    following = about_review(Verb.SECOND_TRY, review, moment.place + 1)
    return [back, Button(words.NEXT_MOMENT(), following, style)]


def you_played(moment: Moment) -> str:
    play = describe(tell(moment.view, moment.played))
    return words.YOU_PLAYED(move=moment.move, play=play, size=words.SIZES[moment.size]())


async def _show_round(context: Context, table: Table) -> None:
    question = ask_first(table, words.REVIEW, words.REVIEW_ANYWAY, on(table, Verb.REVIEW, True))
    await context.show_table(table, question, takes_over=True)


def overview(table: Table, review: Review) -> Screen:
    parts: list[Part] = [say(review.summing), words.ACCURACY(accuracy=review.accuracy)]
    if review.sound and review.moments:
        parts.append(words.SLIPS())
    row = []
    for moment in review.moments:
        play = by_its_cards(tell(moment.view, moment.played))
        cost = words.COST(move=moment.move, play=play, size=words.SIZES[moment.size]())
        parts.append(f"{moment.place}. {cost}")
        label = words.MOMENT(place=moment.place, move=moment.move)
        row.append(Button(label, about_review(Verb.SECOND_TRY, review, moment.place), Style.BLUE))
    said, plot, look = odds_text(review.odds), _plot(review), scenes.look(table)
    parts += [
        row,
        Picture("odds.png", lambda: odds_plot(plot, look), said, lambda: said),
        Note(" ".join([words.FAIRLY(), *([words.LUCK_IS_RED()] if review.bad_luck else [])])),
        [Button(words.STEP_THROUGH(), about_review(Verb.REPLAY, review, 0))],
    ]
    deal = captions.title(table.kind, table.suits)
    if table.number is not None:
        deal += f" · {captions.deal_name(table.number)}"
    return Screen(words.TITLE(), parts, deal)


def _plot(review: Review) -> Plot:
    return Plot(review.odds, [moment.move for moment in review.moments], review.bad_luck)


def _answer(context: Context, table: Table, review: Review, moment: Moment) -> Screen:
    """Why the plan is better, with where it ends beside the best end that the play allowed."""
    view, look = moment.view, scenes.look(table)
    ends = end_of(view, (moment.played, *moment.onward)), end_of(view, moment.better)
    start, tallies = Tally.of(view), [Tally.of(end) for end in ends]
    counts = {
        words.CHANCE: [about(moment.odds_played), about(moment.odds_better)],
        words.RUNS_FINISHED: [str(one.runs - start.runs) for one in tallies],
        words.CARDS_TURNED: [str(one.turned) for one in tallies],
        words.EMPTY_COLUMNS: [str(one.empty) for one in tallies],
        words.JOINS: [str(one.joins_since(start)) for one in tallies],
    }
    rows = [(label(), own, planned) for label, (own, planned) in counts.items() if own != planned]
    parts: list[Part] = [
        you_played(moment),
        f"**{_purpose(moment)}** {describe_line(view, moment.better)}",
        say(moment.difference),
        Picture("outcomes.png", lambda: side_by_side(*ends, look), words.PICTURED(), str),
        Note(words.SIDE_BY_SIDE()),
    ]
    if rows and context.actor.in_browser:
        parts.append(Grid([words.YOURS(), words.THE_PLAN()], rows))
    elif rows:
        parts.append(Items([f"{label}: {own} | **{planned}**" for label, own, planned in rows]))
    watch = Button(words.WATCH(), about_review(Verb.REVIEW_PAGE, review, moment.place), Style.BLUE)
    again = Button(words.TRY_IT(), about_review(Verb.SECOND_TRY, review, moment.place))
    return Screen(words.COACHS_PLAN(), [*parts, [watch, again], ways_on(review, moment)])


def _purpose(moment: Moment) -> str:
    steps = len(list(gestures(moment.view, moment.better)))
    return PLAN(steps, purpose=say(purpose(moment.view, moment.better)))


def _plan_step(context: Context, table: Table, review: Review, moment: Moment, step: int) -> Screen:
    """The position after so many gestures of the better plan, with the next one marked."""
    plan = list(gestures(moment.view, moment.better))
    step = min(step, len(plan) - 1)
    view, marked = plan[step][0], as_one(plan[step][1])

    def to(other: int, *way: int) -> Control:
        # No two controls in a message may be the same, so each says which way it goes.
        return about_review(Verb.REVIEW_PAGE, review, moment.place, max(0, other), *way)

    scene = Scene(view, moment.move - 1, seconds=None, hint=marked)
    name = f"plan {review.round} {moment.move}"
    board = Board.of(_scored(scene), scenes.look(table), picture, name=name, again=to(step))
    stepping = [
        Button(words.STEP_BACK(), to(step - 1, 0), on=step > 0),
        Button(words.STEP_ON(), to(step + 1, 1), Style.BLUE, on=step + 1 < len(plan)),
        *_practise(table, review, moment.move),
    ]
    said = words.PLAN_STEP(step=step + 1, steps=len(plan), move=describe(tell(view, marked)))
    parts: list[Part] = [said, board, stepping, ways_on(review, moment)]
    if context.actor.in_browser:
        return Screen(words.COACHS_PLAN(), parts, _purpose(moment))
    return Screen(words.COACHS_PLAN(), [_purpose(moment), *parts])


async def _round_step(context: Context, table: Table, review: Review, move: int) -> Screen:
    """The round after so many of its moves, over the plot."""
    move = min(move, review.moves)
    past = await context.games.reviewing.after_move(context.actor, review, move)
    plot, look = _plot(review)._replace(at=move), scenes.look(table)

    def to(other: int, *way: int) -> Control:
        return about_review(Verb.REPLAY, review, max(0, other), *way)

    said = [words.MOVE_PLAYED(move=move, play=describe(past.told))] if past.told else []
    moment = next((one for one in review.moments if one.move == move), None)
    if moment:
        said = [you_played(moment)]
    chance = words.CHANCE_HERE(chance=about(plot.chance(move)))
    for luck in review.bad_luck:
        if luck.step == move:
            chance = words.BAD_LUCK(expected=about(luck.expected), found=about(luck.found))
    scene = _scored(Scene(past.view, move, seconds=None, last=past.step))
    board = Board.of(
        scene,
        look,
        lambda scene, look: with_plot(scene, plot, look),
        name=f"round {review.round}",
        again=to(move),
        strip=Picture("odds.png", lambda: odds_strip(plot, look), chance),
    )
    earlier = max((stop for stop in review.stops if stop < move), default=0)
    later = min((stop for stop in review.stops if stop > move), default=review.moves)
    stepping = [
        Button(words.JUMP_BACK(), to(earlier, 0), on=move > 0),
        Button(words.STEP_BACK(), to(move - 1, 1), on=move > 0),
        Button(words.STEP_ON(), to(move + 1, 2), on=move < review.moves),
        Button(words.JUMP_ON(), to(later, 3), Style.BLUE, on=move < review.moves),
    ]
    others = [Button(words.OVERVIEW(), about_review(Verb.REVIEW_PAGE, review, 0))]
    if moment:
        second_try = about_review(Verb.SECOND_TRY, review, moment.place)
        others.append(Button(words.FIND_BETTER(), second_try, Style.GREEN))
    title = words.MOVE_OF(move=move, moves=review.moves)
    return Screen(title, [*said, chance, board, stepping, others])


def _scored(scene: Scene) -> Scene:
    return replace(scene, score=score(scene.moves, len(scene.view.finished)))


def _practise(table: Table, review: Review, move: int) -> Buttons:
    if table.in_contest:
        return []
    return [Button(words.PRACTISE(), about_review(Verb.PRACTISE, review, move))]
