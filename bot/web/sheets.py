"""The menus and questions that open over the table."""

from collections.abc import Callable, Sequence

from bot.games.table import Table
from bot.model.records import ModeStats
from bot.model.rounds import Outcome, Summary
from bot.web.asking import Json
from bot.web.blocks import ask, choice, choices, entry, field, grid, heading, items, sheet, text
from bot.words import board, captions, guide, records, review, settings
from bot.words import web as words
from bot.words.languages import LANGUAGES
from bot.words.reasons import say
from engine.cards import MODES
from engine.position import FULL_STOCK
from engine.reasons import Reason
from engine.view import COLUMNS
from render.language import Phrase, Sense
from render.naming import MODE, MOVES
from render.scene import clock
from render.stats import ModeFigures

WINNABLE = "winnable"
_NONE = "\N{EN DASH}"


def more(table: Table, *, signed_in: bool) -> Json:
    going_on, secret = not table.over, table.number is None and not table.in_contest
    drawn = table.view.draws < FULL_STOCK // COLUMNS
    return sheet(
        board.MORE(),
        choices(
            choice(board.NEW_DEAL(), ask("new", table), "main"),
            choice(board.RESTART(), ask("restart", table), on=going_on and table.can_undo),
            choice(board.GO_TO(), ask("points", table), on=going_on),
            choice(board.UNDO_DRAW(), ask("undo-draw", table), on=going_on and drawn),
            choice(board.SOLVE(), ask("solve", table), on=going_on and not table.in_contest),
            *([choice(board.SHOW_NUMBER(), ask("reveal", table))] if secret else []),
            choice(words.MY_ROUNDS(), ask("rounds")),
            choice(words.STATISTICS(), ask("stats")),
            choice(board.SETTINGS(), ask("settings", table)),
            choice(board.HELP(), ask("help")),
            *([choice(words.SIGN_OUT(), ask("sign-out"))] if signed_in else []),
        ),
    )


def confirm(title: str, question: str, keep: Sense, label: str, request: Json) -> Json:
    """The harmless answer comes first, and so has the focus."""
    return sheet(
        title, text(question), choices(choice(keep(), None), choice(label, request, "grave"))
    )


def new_deal(table: Table | None, cost: Reason | None = None) -> Json:
    private, usual = (table.dealt_private, table.last_suits) if table else (None, MODES[0])
    difficulties = {"": words.ANY_DEAL(), WINNABLE: words.WINNABLE_DEAL()}
    difficulties |= {str(grade): name() for grade, name in review.GRADES.items()}
    modes = [
        choice(
            MODE(suits),
            ask("deal", table, suits=suits, private=private),
            "main" if suits == usual else "plain",
        )
        for suits in MODES
    ]
    return sheet(
        board.NEW_DEAL(),
        *([text(say(cost))] if cost else []),
        field("difficulty", words.DIFFICULTY_FIELD(), difficulties),
        field("number", words.NUMBER_FIELD()),
        text(board.HOW_MANY_SUITS()),
        choices(*modes),
    )


def points(table: Table) -> Json:
    places = [
        choice(captions.point_name(point), ask("go", table, point=point.at))
        | {"detail": captions.point_distance(point)}
        for point in table.points
    ]
    return sheet(
        board.POINTS(),
        choices(*places) if places else text(board.NO_POINTS()),
        choices(choice(board.SET_MARK(), ask("mark", table), "main", on=not table.at_mark)),
    )


def looks(table: Table) -> Json:
    def option(label: str, chosen: bool, **change: object) -> Json:
        return choice(label, ask("set", table, **change), "chosen" if chosen else "plain")

    theme, spoken = table.preferences.theme, table.preferences.language
    names = {"": words.BROWSERS_LANGUAGE()} | {code: one.name for code, one in LANGUAGES.items()}
    languages = [option(name, code == spoken, language=code) for code, name in names.items()]
    themes = [option(name(), key == theme, theme=key) for key, name in settings.THEMES.items()]
    return sheet(
        board.SETTINGS(),
        choices(*themes),
        choices(
            option(settings.CLASSIC(), not table.four_colour, fourColour=False),
            option(settings.FOUR_COLOURS(), table.four_colour, fourColour=True),
        ),
        *([choices(*languages)] if len(LANGUAGES) > 1 else []),
    )


def statistics(modes: Sequence[ModeStats]) -> Json:
    def row(label: Phrase | Sense, value: Callable[[ModeStats], int | str | None]) -> list[str]:
        return [label(), *(_NONE if (v := value(mode)) is None else str(v) for mode in modes)]

    rows = [
        row(words.PLAYED, lambda mode: mode.played),
        row(words.WON, lambda mode: mode.won),
        row(words.WIN_RATE, lambda mode: ModeFigures(**vars(mode)).win_rate),
        row(words.LOST, lambda mode: mode.lost),
        row(words.ABANDONED, lambda mode: mode.abandoned),
        row(words.CLEAN_WINS, lambda mode: mode.clean),
        row(records.BEST_TIME, lambda m: None if m.best_seconds is None else clock(m.best_seconds)),
        row(records.FEWEST_MOVES, lambda mode: mode.fewest_moves),
        row(words.BEST_SCORE, lambda mode: mode.best_score),
        row(words.STREAK, lambda mode: f"{mode.streak} / {mode.best_streak}"),
    ]
    return sheet(words.STATISTICS(), grid([MODE(mode.suits) for mode in modes], rows))


def rounds(found: Sequence[Summary], page: int, *, more_follow: bool) -> Json:
    pager = choices(
        choice(board.PREVIOUS(), ask("rounds", page=page - 1), on=page > 0),
        choice(board.NEXT(), ask("rounds", page=page + 1), on=more_follow),
    )
    turns = [pager] if page or more_follow else []
    return sheet(records.RECENT_ROUNDS(), *map(_round, found), *turns)


def instructions() -> Json:
    """Of chat's pages, it takes the lines that name no command."""

    def listing(lines: Sequence[Phrase]) -> Json:
        return items(line().replace("**", "") for line in lines if " /" not in f" {line.english}")

    return sheet(
        board.HELP(),
        heading(guide.RULES()),
        text(words.GOAL()),
        listing(guide.RULES_LINES),
        heading(guide.CONTROLS()),
        listing(words.CONTROLS),
        heading(guide.MODES()),
        listing([line for line in guide.MODES_LINES if " suit" in line.english]),
    )


def _round(one: Summary) -> Json:
    number = one.number
    deal = captions.deal_name(number)
    result = [records.OUTCOMES[one.outcome](), MOVES(one.moves), clock(one.seconds)]
    options = []
    if one.resumable:
        options.append(choice(words.CONTINUE(), ask("look", round=str(one.id)), "main"))
    elif number is not None:
        options.append(choice(words.DEAL_AGAIN(), ask("deal", suits=one.suits, number=str(number))))
    if not one.in_contest and one.moves and one.outcome is not Outcome.PLAYING:
        options.append(choice(review.REVIEW(), ask("review", round=str(one.id))))
    return entry(f"{captions.title(one.kind, one.suits)} · {deal}", " · ".join(result), *options)
