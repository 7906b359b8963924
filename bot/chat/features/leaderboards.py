"""A server's leaderboards."""

from collections.abc import Callable
from typing import NamedTuple

from discord import app_commands

from bot.chat import panels
from bot.chat.controls import FLAG, PAGE, Component, Control, Verb, menu, option, pager
from bot.chat.feature import SUITS, Feature, choice, describe
from bot.chat.message import Message, plain
from bot.chat.places import listing
from bot.chat.visit import Visit
from bot.model.records import Measure
from bot.model.rounds import FREE_HELPS
from bot.words import commands, web
from bot.words import records as words
from engine.cards import MODES
from render.language import Phrase
from render.naming import MODE, MOVES
from render.scene import clock

feature = Feature()

# Posted menus hold a measure as its place here, so add new ones at the end.
_MEASURES: dict[Measure, tuple[Phrase, Callable[[int], str]]] = {
    Measure.WINS: (words.MOST_WINS, words.WINS),
    Measure.TIME: (words.BEST_TIME, clock),
    Measure.MOVES: (words.FEWEST_MOVES, MOVES),
    Measure.STREAK: (words.BEST_STREAK, words.IN_A_ROW),
    Measure.BROWSER_TIME: (web.TIME_IN_BROWSER, clock),
}
_PERIODS = (words.ALL_TIME, words.THIS_MONTH)


class _Board(NamedTuple):
    suits: int
    measure: int
    month: int


@feature.command("leaderboard", commands.LEADERBOARD)
@describe(
    suits=commands.LEADERBOARD_SUITS,
    by=commands.LEADERBOARD_BY,
    period=commands.LEADERBOARD_PERIOD,
    private=commands.ONLY_TO_YOU,
)
@app_commands.choices(suits=SUITS)
@app_commands.choices(
    by=[choice(name, str(key)) for key, (name, _) in _MEASURES.items()],
    period=[
        choice(words.THIS_MONTH, "this month"),
        choice(words.ALL_TIME, "all time"),
    ],
)
async def leaderboard(
    visit: Visit,
    suits: int | None = None,
    by: str = "wins",
    period: str = "all time",
    private: bool = False,
) -> None:
    profile = await visit.games.profiles.get(visit.actor)
    board = _Board(
        suits or profile.last_suits, list(_MEASURES).index(Measure(by)), period == "this month"
    )
    await visit.reply.post(await _page(visit, board, 0), private=private or profile.private)


@feature.tap(Verb.LEADERBOARD, anyone=True)
async def tap_leaderboard(visit: Visit, control: Control) -> None:
    board = _Board(
        control.arg(1, MODES), control.arg(2, range(len(_MEASURES))), control.arg(3, FLAG)
    )
    page = await _page(visit, board, control.arg(0, PAGE))
    # Anyone else gets a copy of their own, with their own place.
    await visit.put(page, in_place=control.owner == visit.actor.id)


async def _page(visit: Visit, board: _Board, page: int) -> Message:
    actor, measure = visit.actor, list(_MEASURES)[board.measure]
    name, worded = _MEASURES[measure]
    ranking = await visit.games.records.leaderboard(
        actor, board.suits, measure, month=bool(board.month), page=page
    )
    lines = [
        f"**{name()} · {MODE(board.suits)} · {_PERIODS[board.month]()}**",
        listing(ranking, worded, words.NO_WINS()),
    ]
    if ranking.places and ranking.own is None:
        lines.append(words.NO_PLACE(name=f"**{plain(actor.name)}**"))
    lines.append(f"-# {words.WHAT_RANKS(helps=FREE_HELPS)}")
    if measure is Measure.STREAK:
        lines.append(f"-# {words.WHAT_A_STREAK_IS()}")

    def switch(index: int, field: str, labels: dict[int, str]) -> list[Component]:
        options = [
            option(label, board._replace(**{field: value}), chosen=value == getattr(board, field))
            for value, label in labels.items()
        ]
        # The subject only tells the three menus apart.
        return [
            menu(
                labels[getattr(board, field)],
                Control(Verb.LEADERBOARD, actor.id, index, args=(0,)),
                options,
            )
        ]

    turn = Control(Verb.LEADERBOARD, actor.id, args=board)
    rows = [
        switch(1, "suits", {suits: MODE(suits) for suits in MODES}),
        switch(2, "measure", dict(enumerate(label() for label, _ in _MEASURES.values()))),
        switch(3, "month", dict(enumerate(period() for period in _PERIODS))),
        pager(turn, ranking.page, more=ranking.page + 1 < ranking.pages)
        if ranking.places
        else panels.modes(Control(Verb.DEAL)),
    ]
    return Message("\n".join(lines), rows)
