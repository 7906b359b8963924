"""The messages that a whole channel reads: the daily post and a challenge's post."""

from bot.chat.message import Message, drawn
from bot.games.coach.puzzle_choice import daily_puzzle
from bot.games.contests.daily_posts import DailyPost, Recap
from bot.model.contests import Result, Schedule, Standings
from bot.model.days import date_of
from bot.model.records import Place
from bot.model.rounds import Kind
from bot.screens.controls import ANYONE, Control, Verb
from bot.screens.screen import (
    Button,
    Buttons,
    Note,
    Part,
    Picture,
    Screen,
    Style,
    bold,
    isolated,
    pager,
)
from bot.screens.standings import closing, contest_screen, listing
from bot.words import board
from bot.words import contests as words
from bot.words.captions import title
from bot.words.ratings import HAS_PASSED, SCORING, WHAT_EARNS_A_PLACE
from bot.words.records import UNNAMED
from bot.words.review import GRADES
from render.naming import MODE
from render.podium import Finisher, podium

_PODIUM = 3
_ROOM = 1500
"""Of a message's 2,000 characters, what the heading and the small print leave."""


def play_control(day: int) -> Control:
    """It opens the deal of whenever it is tapped. Its day tells one post from another."""
    return Control(Verb.DAILY, ANYONE, day)


def daily_post(content: DailyPost, schedule: Schedule) -> Message:
    about = [GRADES[content.grade]()] if content.grade else []
    about.append(str(date_of(content.day)))
    if schedule.role:
        about.append(role_mention(schedule))
    past, everyone = _recap(content.yesterday)
    row = [
        Button(words.PLAY(), play_control(content.day), Style.GREEN),
        *everyone,
        Button(words.PUZZLE(), Control(Verb.PUZZLE, ANYONE, args=daily_puzzle(content.day))),
    ]
    parts = [words.TAP_PLAY(), Note(closing(content.closes_at)), "", *past, row]
    return drawn(Screen(title(Kind.DAILY, content.suits), parts, " · ".join(about)))


def role_mention(schedule: Schedule) -> str:
    return "@everyone" if schedule.role == schedule.guild else f"<@&{schedule.role}>"


def recap(past: Recap) -> Message:
    parts, everyone = _recap(past)
    return drawn(Screen("", [*parts, everyone]))


def _recap(past: Recap) -> tuple[list[Part], Buttons]:
    parts: list[Part] = [f"**{words.YESTERDAY(mode=MODE(past.suits))}**"]
    row: Buttons = []
    if past.standings and (first := past.standings.ranking.places[:_PODIUM]):
        places = [place for place in first if place.placed]
        top = past.standings.ranking._replace(places=places, pages=1)
        parts += listing(top, words.result, WHAT_EARNS_A_PLACE(), past.standings.changes)
        if places:
            parts.append(_podium(places, past.suits))
        everyone = Control(Verb.STANDINGS, ANYONE, past.standings.contest)
        row.append(Button(words.ALL_RESULTS(), everyone))
    else:
        parts.append(words.NOBODY_PLAYED())
    if past.points:
        streak = past.server_streak
        parts.append(f"🔥 {words.SERVER_STREAK(streak)}" if streak else words.NO_SERVER_STREAK())
    if past.points and past.points.places:
        month = words.LAST_MONTH if date_of(past.day + 1).day == 1 else words.THIS_MONTH
        table = listing(past.points._replace(pages=1), words.POINTS, "")
        parts += ["", f"**{month()}**", *table]
        for name, other in past.passes:
            line = HAS_PASSED(name=bold(name or UNNAMED()), other=bold(other or UNNAMED()))
            if sum(len(part) for part in (*parts, line) if isinstance(part, str)) < _ROOM:
                parts.append(f"📈 {line}")
        parts.append(Note(SCORING()))
    return parts, row


def _podium(places: list[Place[Result]], suits: int) -> Picture:
    finishers = [
        Finisher(p.value.runs, p.value.moves, p.value.ms // 1000, p.clean, p.name) for p in places
    ]
    told = [
        words.PODIUM_PLACE(
            place=p.place, name=isolated(p.name or UNNAMED()), result=words.result(p.value)
        )
        for p in places
    ]
    return Picture(
        "podium.png", lambda: podium(finishers, suits), " ".join([words.PODIUM(), *told])
    )


def challenge_post(standings: Standings) -> Message:
    """Everyone sees the same post, so it marks nobody's own place."""
    if standings.cancelled:
        return Message(f"**{title(standings.kind, standings.suits)}**\n{words.CANCELLED()}")
    ranking = standings.ranking._replace(own=None)
    refresh = Control(Verb.CHALLENGE, ANYONE, standings.contest)
    parts: list[Part] = []
    if standings.closed:
        if ranking.places and ranking.places[0].placed and not ranking.page:
            parts.append(f"🏆 {words.WINNER(name=bold(ranking.places[0].name or UNNAMED()))}")
        parts += listing(ranking, words.result, words.NOBODY_PLAYED(), standings.changes)
        first = Button(words.REMATCH(), refresh._replace(verb=Verb.REMATCH), Style.GREEN)
    else:
        parts += [words.INVITATION(), *listing(ranking, words.result, words.NOBODY_YET())]
        first = Button(words.JOIN(), refresh._replace(verb=Verb.JOIN), Style.GREEN)
    turn = pager(refresh, ranking.page, more=ranking.page + 1 < ranking.pages)
    parts.append([first, Button(board.STANDINGS(), refresh), *turn])
    return drawn(contest_screen(standings, parts))
