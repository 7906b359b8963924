"""The messages that a whole channel reads: the daily post and a challenge's post."""

from bot.chat.board import closing, number_later
from bot.chat.controls import ANYONE, Component, Control, Style, Verb, button, pager
from bot.chat.message import Message, Upload, isolated, plain
from bot.chat.places import listing
from bot.games.bulletins import Bulletin, Recap
from bot.model.contests import Result, Schedule, Standings
from bot.model.days import date_of
from bot.model.records import Place
from bot.model.rounds import Kind
from bot.words import board
from bot.words import contests as words
from bot.words.captions import DEAL_NUMBER, title
from bot.words.records import UNNAMED
from bot.words.review import GRADES
from engine.grades import Grade
from render.naming import MODE
from render.podium import Finisher, podium

_PODIUM = 3


def play_control(day: int) -> Control:
    """It opens the deal of whenever it is tapped. Its day tells one post from another."""
    return Control(Verb.DAILY, ANYONE, day)


def daily_post(bulletin: Bulletin, schedule: Schedule) -> Message:
    first = f"{_name(Kind.DAILY, bulletin.suits, bulletin.grade)} · {date_of(bulletin.day)}"
    if schedule.role:
        first += f" · {role_mention(schedule)}"
    lines = [first, words.TAP_PLAY(), f"-# {closing(bulletin.closes_at)}", ""]
    past = recap(bulletin.yesterday)
    row = [button(words.PLAY(), play_control(bulletin.day), Style.GREEN), *past.rows[0]]
    row.append(button(words.PUZZLE(), Control(Verb.PUZZLE, ANYONE)))
    return Message("\n".join([*lines, past.text]), [row], past.upload)


def role_mention(schedule: Schedule) -> str:
    return "@everyone" if schedule.role == schedule.guild else f"<@&{schedule.role}>"


def recap(past: Recap) -> Message:
    lines = [f"**{words.YESTERDAY(mode=MODE(past.suits))}**"]
    row: list[Component] = []
    upload = None
    if past.standings and (places := past.standings.ranking.places[:_PODIUM]):
        top = past.standings.ranking._replace(places=places, pages=1)
        lines.append(listing(top, words.result, ""))
        upload = _podium(places, past.suits)
        everyone = Control(Verb.STANDINGS, ANYONE, past.standings.contest)
        row.append(button(words.ALL_RESULTS(), everyone))
    else:
        lines.append(words.NOBODY_PLAYED())
    if past.points:
        streak = past.server_streak
        lines.append(f"🔥 {words.SERVER_STREAK(streak)}" if streak else words.NO_SERVER_STREAK())
    if past.points and past.points.places:
        month = words.LAST_MONTH if date_of(past.day + 1).day == 1 else words.THIS_MONTH
        table = listing(past.points._replace(pages=1), words.POINTS, "")
        lines += ["", f"**{month()}**", table, f"-# {words.SCORING()}"]
    return Message("\n".join(lines), [row], upload)


def _podium(places: list[Place[Result]], suits: int) -> Upload:
    finishers = [Finisher(p.value.runs, p.value.moves, p.value.ms // 1000, p.clean) for p in places]
    told = [
        words.PODIUM_PLACE(
            place=p.place, name=isolated(p.name or UNNAMED()), result=words.result(p.value)
        )
        for p in places
    ]
    return Upload("podium.png", podium(finishers, suits), " ".join([words.PODIUM(), *told]))


def challenge_post(standings: Standings) -> Message:
    """Everyone sees the same post, so it marks nobody's own place."""
    if standings.cancelled:
        return Message(f"**{title(standings.kind, standings.suits)}**\n{words.CANCELLED()}")
    ranking = standings.ranking._replace(own=None)
    refresh = Control(Verb.CHALLENGE, ANYONE, standings.contest)
    lines = [heading(standings)]
    if standings.closed:
        if ranking.places and not ranking.page:
            winner = plain(ranking.places[0].name or UNNAMED())
            lines.append(f"🏆 {words.WINNER(name=f'**{winner}**')}")
        lines.append(listing(ranking, words.result, words.NOBODY_PLAYED()))
        first = button(words.REMATCH(), refresh._replace(verb=Verb.REMATCH), Style.GREEN)
    else:
        lines += [words.INVITATION(), listing(ranking, words.result, words.NOBODY_YET())]
        first = button(words.JOIN(), refresh._replace(verb=Verb.JOIN), Style.GREEN)
    turn = pager(refresh, ranking.page, more=ranking.page + 1 < ranking.pages)
    return Message("\n".join(lines), [[first, button(board.STANDINGS(), refresh), *turn]])


def heading(standings: Standings) -> str:
    name = _name(standings.kind, standings.suits, standings.grade)
    if not standings.closed:
        return f"{name} · {closing(standings.closes_at)}"
    if standings.number is None:
        return f"{name} · {number_later(standings.secret_until)}"
    return f"{name} · {words.HAS_CLOSED()} · {DEAL_NUMBER(number=standings.number)}"


def _name(kind: Kind, suits: int, grade: Grade | None) -> str:
    name = f"**{title(kind, suits)}**"
    return f"{name} · {GRADES[grade]()}" if grade else name
