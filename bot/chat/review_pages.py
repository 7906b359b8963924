"""A review as messages: an overview, and a page for each step of each better plan."""

from bot.chat.controls import ActionRow, Control, Style, Verb, button
from bot.chat.message import Message, Upload
from bot.games.reviewing import Moment, Review
from bot.games.table import Table
from bot.words import captions, scenes
from bot.words import review as words
from bot.words.moves import describe
from bot.words.reasons import say
from engine.moves import Move
from engine.round import score
from engine.telling import tell
from render.odds import odds_plot, odds_text, percent
from render.picture import picture
from render.scene import Scene
from render.text import alt_text, text_board


def overview(table: Table, review: Review) -> Message:
    title, deal = captions.title(table.kind, table.suits), captions.deal_name(table.number)
    lines = [f"**{words.TITLE()}** · {title} · {deal}", say(review.summing)]
    if review.sound and review.moments:
        lines.append(words.SLIPS())
    for place, moment in enumerate(review.moments, start=1):
        play = describe(tell(moment.view, moment.played)).partition(" · ")[2]
        lines.append(f"{place}. {words.COST(move=moment.move, play=play, **_odds(moment))}")
    lines.append(f"-# {words.FAIRLY()}")
    text, said = "\n".join(lines), odds_text(review.odds)
    rows = [_moments(table, review, None)] if review.moments else []
    if table.preferences.text_board:
        return Message(f"{text}\n{said}", rows)
    plot = odds_plot(review.odds, [moment.move for moment in review.moments], scenes.look(table))
    return Message(text, rows, Upload("odds.png", plot, said), lambda: said)


def moment_page(table: Table, review: Review, index: int, step: int) -> Message:
    """The position after `step` steps of the better plan, with the next one marked."""
    moment = review.moments[index]
    plan, view = moment.better, moment.view
    for play in plan[:step]:
        if isinstance(play, Move):
            view = view.after(play)
    played = [words.YOU_PLAYED(move=describe(tell(moment.view, moment.played)))]
    if moment.flaw:
        played.append(say(moment.flaw))
    marked = describe(tell(view, plan[step]))
    text = "\n".join(
        [
            f"**{words.MOMENT_TITLE(move=moment.move, **_odds(moment))}**",
            " ".join(played),
            words.BETTER(line=f"`{' '.join(map(str, plan))}`"),
            " ".join(map(say, moment.merits)),
            f"-# {words.PLAN_STEP(step=step + 1, steps=len(plan), move=marked)}",
        ]
    )
    moves = moment.move - 1 + step
    scene = Scene(view, moves, score(moves, len(view.finished)), seconds=None, hint=plan[step])
    rows = [_steps(table, review, index, step), _moments(table, review, index)]

    def in_words() -> str:
        return text_board(scene.unremarked)

    if table.preferences.text_board:
        return Message(f"{text}\n{in_words()}", rows)
    upload = Upload("table.png", picture(scene, scenes.look(table)), alt_text(scene))
    return Message(text, rows, upload, in_words)


def _odds(moment: Moment) -> dict[str, str]:
    return {"better": percent(moment.odds_better), "played": percent(moment.odds_played)}


def _control(verb: Verb, table: Table, review: Review, *args: int) -> Control:
    return Control(verb, table.owner, review.round, review.line, args)


def _steps(table: Table, review: Review, index: int, step: int) -> ActionRow:
    moment = review.moments[index]

    def to(other: int, way: int) -> Control:
        # No two ids in a message may be the same, so each says which way it goes.
        return _control(Verb.REVIEW_PAGE, table, review, index + 1, max(0, other), way)

    return [
        button(words.STEP_BACK(), to(step - 1, 0), on=step > 0),
        button(words.STEP_ON(), to(step + 1, 1), Style.BLUE, on=step + 1 < len(moment.better)),
        button(words.TRY(), _control(Verb.PRACTISE, table, review, moment.move), Style.GREEN),
    ]


def _moments(table: Table, review: Review, shown: int | None) -> ActionRow:
    row = [
        button(
            words.MOMENT(place=index + 1, move=moment.move),
            _control(Verb.REVIEW_PAGE, table, review, index + 1),
            Style.BLUE if shown is None else Style.GREY,
        )
        for index, moment in enumerate(review.moments)
        if index != shown
    ]
    if shown is not None:
        row.insert(0, button(words.OVERVIEW(), _control(Verb.REVIEW_PAGE, table, review, 0)))
    return row
