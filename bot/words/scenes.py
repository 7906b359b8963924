"""What every front end draws of a table."""

from collections.abc import Sequence
from typing import Literal

from bot.games.round.table import Table
from bot.model.rounds import Outcome
from engine.gestures import as_one
from engine.outlook import Outlook
from render.scene import Look, Scene


def scene(
    table: Table, selected: int | None = None, green: Sequence[str] = (), blue: Sequence[str] = ()
) -> Scene:
    ending: Literal["won", "lost", "dead_end"] | None = None
    if table.outcome is Outcome.WON:
        ending = "won"
    elif table.outlook is Outlook.DEAD_END:
        ending = "dead_end"
    elif table.outcome is Outcome.LOST:
        ending = "lost"
    return Scene(
        table.view,
        table.moves,
        table.score,
        table.seconds,
        last=table.last_step,
        hint=as_one(table.hint.play) if table.hint and selected is None else None,
        selected=selected,
        ending=ending,
        undone=table.news.undone,
        green=tuple(green),
        blue=tuple(blue),
    )


def look(table: Table) -> Look:
    return Look(table.preferences.theme, table.four_colour)
