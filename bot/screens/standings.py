"""Who leads: a contest's standings, and a server's leaderboards."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from bot.model.contests import Standings
from bot.model.ratings import RatingChange
from bot.model.records import Measure, Place, Ranking
from bot.model.rounds import FREE_HELPS, Kind
from bot.screens.context import Context, Taps
from bot.screens.controls import FLAG, PAGE, Control, Verb
from bot.screens.deals import mode_buttons
from bot.screens.screen import Menu, Note, Option, Part, Screen, bold, pager, timestamp
from bot.words import board, captions, contests, ratings, web
from bot.words import records as words
from bot.words.review import GRADES
from engine.cards import MODES
from render.language import Phrase
from render.naming import MODE, MOVES
from render.scene import clock

taps: Taps[Context] = Taps()

T = TypeVar("T")

RATING = "rating"
"""It has no mode and no period, as each `Measure` has."""
# Posted menus hold a measure as its place here, so add new ones at the end.
MEASURES: dict[str, Phrase] = {
    Measure.WINS: words.MOST_WINS,
    Measure.TIME: words.BEST_TIME,
    Measure.MOVES: words.FEWEST_MOVES,
    Measure.STREAK: words.BEST_STREAK,
    Measure.BROWSER_TIME: web.TIME_IN_BROWSER,
    RATING: ratings.RATING,
}
_WORDED: dict[Measure, Callable[[int], str]] = {
    Measure.WINS: words.WINS,
    Measure.TIME: clock,
    Measure.MOVES: MOVES,
    Measure.STREAK: words.IN_A_ROW,
    Measure.BROWSER_TIME: clock,
}
_PERIODS = (words.ALL_TIME, words.THIS_MONTH)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_BROWSER = "🌐"


class Leaderboard(NamedTuple):
    """Which one, as a control's arguments."""

    suits: int
    measure: int
    month: int


@taps.on(Verb.STANDINGS)
async def tap_standings(context: Context, control: Control) -> None:
    page, in_place = control.arg(0, PAGE, 0), control.flag(1)
    standings = await context.games.contests.standings(context.actor, control.subject, page)
    ranking = standings.ranking
    nobody = contests.NOBODY_PLAYED() if standings.closed else contests.NOBODY_YET()
    parts = listing(ranking, contests.result, nobody, standings.changes)
    if standings.cancelled:
        parts = [contests.CANCELLED()]
    if standings.kind is Kind.DAILY:
        parts.append(contests.YOUR_STREAK(standings.streak))
        if ranking.own is None:
            parts.append(Note(contests.WHERE_LISTED()))
    parts.append(
        pager(control.with_args(True), ranking.page, more=ranking.page + 1 < ranking.pages)
    )
    await context.show(contest_screen(standings, parts), in_place=in_place)


@taps.on(Verb.LEADERBOARD, anyone=True)
async def tap_leaderboard(context: Context, control: Control) -> None:
    if len(control.args) > 2:
        measure = control.arg(2, range(len(MEASURES)))
    else:
        measure = await usual_measure(context)
    which = Leaderboard(control.arg(1, MODES), measure, control.arg(3, FLAG, 0))
    screen = await leaderboard(context, which, control.arg(0, PAGE))
    # Anyone else gets a copy of their own, with their own place.
    await context.show(screen, in_place=control.owner == context.actor.id)


async def usual_measure(context: Context) -> int:
    rated = await context.games.ratings.exist(context.actor.guild)
    return list(MEASURES).index(RATING if rated else Measure.WINS)


async def leaderboard(context: Context, which: Leaderboard, page: int) -> Screen:
    actor, measure = context.actor, list(MEASURES)[which.measure]
    title = MEASURES[measure]()

    def switch(index: int, field: str, labels: dict[int, str]) -> Menu:
        options = [
            Option(label, which._replace(**{field: value}), chosen=value == getattr(which, field))
            for value, label in labels.items()
        ]
        # The subject only tells the three menus apart.
        control = Control(Verb.LEADERBOARD, actor.id, index, args=(0,))
        return Menu(labels[getattr(which, field)], control, options)

    has_browser = actor.in_browser or context.games.browsing.address is not None
    measures = {
        index: label()
        for index, (one, label) in enumerate(MEASURES.items())
        if has_browser or one is not Measure.BROWSER_TIME or one is measure
    }
    menus = [switch(2, "measure", measures)]
    ranking: Ranking[Any]
    if isinstance(measure, Measure):
        ranking = await context.games.records.leaderboard(
            actor, which.suits, measure, month=bool(which.month), page=page
        )
        parts = listing(ranking, _WORDED[measure], words.NO_WINS())
        notes = [Note(words.WHAT_RANKS(helps=FREE_HELPS))]
        if measure is Measure.STREAK:
            notes.append(Note(words.WHAT_A_STREAK_IS()))
        title += f" · {MODE(which.suits)} · {_PERIODS[which.month]()}"
        menus.insert(0, switch(1, "suits", {suits: MODE(suits) for suits in MODES}))
        menus.append(switch(3, "month", dict(enumerate(period() for period in _PERIODS))))
    else:
        ranking = await context.games.ratings.leaderboard(actor, page)
        parts = listing(ranking, ratings.figure, ratings.NO_RATINGS())
        notes = [Note(ratings.WHAT_IS_RATED())]
    if ranking.places and ranking.own is None:
        parts.append(words.NO_PLACE(name=bold(actor.name)))
    parts += [*notes, *menus]
    if ranking.places:
        turn = Control(Verb.LEADERBOARD, actor.id, args=which)
        parts.append(pager(turn, ranking.page, more=ranking.page + 1 < ranking.pages))
    elif measure != RATING and not actor.in_browser:
        parts.append(mode_buttons(Control(Verb.DEAL)))
    return Screen(title, parts)


async def rating_lines(context: Context, other: int | None, name: str) -> list[Part]:
    """For statistics: the asker's rating, or the `other`'s and the record between the two."""
    actor, rated = context.actor, context.games.ratings
    parts: list[Part] = []
    if rating := await rated.of(actor.guild, other or actor.id):
        parts.append(ratings.RATING_HERE(rating=ratings.figure(rating)))
    if other and any(record := await rated.head_to_head(actor.guild, actor.id, other)):
        names = {"name": bold(actor.name), "other": bold(name)}
        parts.append(ratings.HEAD_TO_HEAD(**names, wins=record.wins, losses=record.losses))
    return parts


def contest_screen(standings: Standings, parts: list[Part]) -> Screen:
    """Under the contest's name and state."""
    about = [GRADES[standings.grade]()] if standings.grade else []
    if not standings.closed:
        about.append(closing(standings.closes_at))
    elif standings.number is None:
        about.append(number_later(standings.secret_until))
    else:
        about += [contests.HAS_CLOSED(), captions.deal_name(standings.number)]
    return Screen(captions.title(standings.kind, standings.suits), parts, " · ".join(about))


def closing(closes_at: int) -> str:
    return board.CLOSES(when=f"{timestamp(closes_at, 'f')} ({timestamp(closes_at, 'R')})")


def number_later(reveals_at: int) -> str:
    return contests.NUMBER_LATER(when=timestamp(reveals_at, "R"))


def starred(result: str, *, clean: bool) -> str:
    return f"{result} ✨" if clean else result


def listing(
    ranking: Ranking[T],
    describe: Callable[[T], str],
    empty: str,
    changes: Mapping[int, RatingChange] | None = None,
) -> list[Part]:
    """The asker's place is marked, and added under the page if it is not on it."""

    def line(place: Place[T]) -> str:
        # "4." would start a list, which Discord numbers for itself.
        mark = _MEDALS.get(place.place, f"`#{place.place}`") if place.placed else "▫️"
        name = bold(place.name or words.UNNAMED())
        who = words.YOU(name=name) if place == ranking.own else name
        result = starred(f"{mark} {who} · {describe(place.value)}", clean=place.clean)
        if place.browser:
            result += f" {_BROWSER}"
        change = changes and changes.get(place.player)
        return f"{result} · {ratings.change(change)}" if change else result

    parts: list[Part] = [line(place) for place in ranking.places]
    if ranking.own and ranking.own not in ranking.places:
        parts += ["…", line(ranking.own)]
    if any(place and place.browser for place in (*ranking.places, ranking.own)):
        parts.append(Note(web.BROWSER_MARK(mark=_BROWSER)))
    if any(place and not place.placed for place in (*ranking.places, ranking.own)):
        parts.append(Note(ratings.WHAT_EARNS_A_PLACE()))
    if ranking.pages > 1:
        parts.append(Note(board.PAGE(page=ranking.page + 1, pages=ranking.pages)))
    return parts or [empty]
