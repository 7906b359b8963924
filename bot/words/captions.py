"""What every front end says about a table."""

from collections.abc import Iterator

from bot.games.round.table import Best, Landmark, ShownHint, Table, TurningPoint
from bot.model.rounds import FREE_HELPS, Kind, Outcome
from bot.words import races
from bot.words.moves import describe
from bot.words.plans import PLAN
from bot.words.reasons import say
from engine.gestures import as_one
from engine.outlook import Outlook
from engine.telling import tell
from render.language import Phrase, Plural
from render.naming import MODE
from render.scene import clock

DEAL_NUMBER = Phrase("Deal #{number}")
STALE = Phrase("That board was out of date, so nothing was played. This is the round now.")

_TITLES = {
    Kind.DAILY: Phrase("Daily, {mode}"),
    Kind.CHALLENGE: Phrase("Challenge, {mode}"),
    Kind.RACE: races.TITLE,
    Kind.PRACTICE: Phrase("Practice, {mode}"),
}
_RANKED = Phrase("Ranked: a win counts on the server's leaderboard")
_RANKED_WIN = Phrase("Ranked: this win counts on the server's leaderboard")
_RANKED_CONTEST = Phrase("Ranked: everyone plays the same cards, with no hints")
_HINTS_LEFT = Plural(
    "Ranked: a win still counts with {n} more hint",
    "Ranked: a win still counts with {n} more hints",
)
_NO_HINT_LEFT = Phrase("Ranked: a win still counts, but not with another hint")

_LEFT = {
    Outcome.LOST: Plural(
        "This round is over: lost after {n:,} move.", "This round is over: lost after {n:,} moves."
    ),
    Outcome.ABANDONED: Plural(
        "This round is over: abandoned after {n:,} move.",
        "This round is over: abandoned after {n:,} moves.",
    ),
}
_LOST = Phrase("Lost: no draw and no move is left. Undo reopens the round.")
_DEAD_END = Phrase(
    "Dead end: there is nothing more to draw, and the moves that are left only go back and forth."
)
_NO_USEFUL_MOVE = Phrase("No useful move found. You can keep looking, or undo.")

_HINT = Phrase("Hint: {move} ({aim}).")
_OTHER_HINT = Phrase("Hint {place} of {of}: {move} ({aim}).")
# Translators: {plan} is a sentence such as "Finish a run, then draw: 4 steps."
_PLAN_HINT = Phrase("Hint · {plan} First: {move}.")
_OTHER_PLAN_HINT = Phrase("Hint {place} of {of} · {plan} First: {move}.")
_WINNING_LINE = Plural(
    "Winning line, {n} move to go: {move}. Auto plays it.",
    "Winning line, {n} moves to go: {move}. Auto plays it.",
)

_WON = Plural(
    "You won in {n:,} move and {time}, with a score of {score:,}!",
    "You won in {n:,} moves and {time}, with a score of {score:,}!",
)
_CLEAN = Phrase("A clean win: no suggestions, no hints, and no card peeked at.")
_NO_BEST = Phrase("With this much help, it sets no personal best.")
_BESTS: dict[tuple[Best, ...], Phrase] = {
    (Best.FIRST_WIN,): Phrase("Your first win with {mode}, and so a personal best."),
    (Best.TIME,): Phrase("Personal best: your best time with {mode}."),
    (Best.MOVES,): Phrase("Personal best: your fewest moves with {mode}."),
    (Best.TIME, Best.MOVES): Phrase(
        "Personal best: your best time and your fewest moves with {mode}."
    ),
}

_LANDMARKS = {
    Landmark.START: Phrase("The start"),
    Landmark.MARK: Phrase("Your mark"),
    Landmark.BEFORE_DRAW: Phrase("Before draw {draw}"),
    Landmark.BEFORE_TURN: Phrase("Before the last turned card"),
    Landmark.AFTER_TURN: Phrase("Just after the last turned card"),
    Landmark.FURTHEST: Phrase("As far as you had played"),
}
_BACK = Plural("{n:,} step back", "{n:,} steps back")
_FORWARD = Plural("{n:,} step forward", "{n:,} steps forward")
_OTHER_LINE = Phrase("On a line that you left")


def title(kind: Kind, suits: int) -> str:
    """Such as "2 suits" or "Daily, 2 suits"."""
    return _TITLES[kind](mode=MODE(suits)) if kind in _TITLES else MODE(suits)


def deal_name(number: int | None) -> str:
    """Empty while the number is secret. Whoever asks for it is told why."""
    return "" if number is None else DEAL_NUMBER(number=number)


def ranking(table: Table) -> str:
    """Empty wherever there is no leaderboard to be on."""
    if not table.in_server or table.kind is Kind.PRACTICE or table.replaced:
        return ""
    if table.unranked:
        return say(table.unranked)
    if table.over:
        return _RANKED_WIN()
    if table.in_contest:
        return _RANKED_CONTEST()
    if table.helps_left == FREE_HELPS:
        return _RANKED()
    return _HINTS_LEFT(table.helps_left) if table.helps_left else _NO_HINT_LEFT()


def remarks(table: Table, *, emoji: bool = True) -> Iterator[str]:
    """A line for what was just done, and for each thing worth saying about the round."""
    yield from map(say, table.news.notices)
    if table.outcome is Outcome.WON:
        yield from (f"{mark} {line}" if emoji else line for mark, line in _celebration(table))
    elif table.replaced:
        yield _LEFT[table.outcome](table.moves)
    elif table.outcome is Outcome.LOST:
        yield _LOST()
    elif table.outlook is Outlook.DEAD_END:
        yield _DEAD_END()
    elif table.outlook is Outlook.UNKNOWN:
        yield _NO_USEFUL_MOVE()
    yield from races.race_remarks(table)
    if table.hint:
        yield _hint(table, table.hint)


def point_name(point: TurningPoint) -> str:
    return _LANDMARKS[point.landmark](draw=point.draw)


def point_distance(point: TurningPoint) -> str:
    if point.steps is None:
        return _OTHER_LINE()
    return _FORWARD(point.steps) if point.at and point.steps > 0 else _BACK(max(1, -point.steps))


def _hint(table: Table, hint: ShownHint) -> str:
    move = describe(tell(table.view, as_one(hint.play)))
    if hint.winning:
        return _WINNING_LINE(hint.length, move=move)
    if hint.purpose:
        plan = PLAN(hint.length, purpose=say(hint.purpose))
        phrase = _PLAN_HINT if hint.place == 1 else _OTHER_PLAN_HINT
        return phrase(place=hint.place, of=hint.of, plan=plan, move=move)
    phrase = _HINT if hint.place == 1 else _OTHER_HINT
    return phrase(place=hint.place, of=hint.of, move=move, aim=say(hint.aim))


def _celebration(table: Table) -> Iterator[tuple[str, str]]:
    yield "🎉", _WON(table.moves, time=clock(table.seconds), score=table.score)
    if table.clean and not table.company:
        yield "✨", _CLEAN()
    if table.news.bests:
        yield "🏆", _BESTS[table.news.bests](mode=MODE(table.suits))
    elif table.too_much_help and not (table.company or table.kind is Kind.PRACTICE):
        yield "💡", _NO_BEST()
