"""The browser's panel at a round's end: the result, and what to do next."""

from dataclasses import replace

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round.table import Table
from bot.model.contests import Result, Standings
from bot.model.days import DAY_MS, LAST_ZONE_MS, date_of
from bot.model.rounds import Kind, Outcome
from bot.screens import advice, races, together
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.deals import new_deal_button
from bot.screens.review import review_buttons
from bot.screens.screen import Button, Buttons, Copy, Grid, Part, Screen, Style
from bot.screens.standings import starred
from bot.screens.steps import restart_button
from bot.words import board, captions, contests, web
from bot.words import browser_menu as words
from engine.view import RUNS_TO_WIN
from render.language import grouped
from render.scene import clock

taps: Taps[Context] = Taps()

_MOST_BUTTONS = 4
_NO_BEST = "\u2013"


async def ending(context: Context, table: Table) -> Screen | None:
    """None while the round goes on. A dead end has one too, though Undo leads out of it."""
    if not (table.over or table.stuck):
        return None
    won, said = table.outcome is Outcome.WON, ending_lines(table)
    title = web.YOU_WON() if won else captions.title(table.kind, table.suits)
    if company := table.company:
        said += [together.winners(company)] if company.shares else []
        onwards = together.again_buttons(company) if table.over else _next(table, [])
        return Screen(title, [" ".join(said), onwards])
    figures: list[Part] = []
    if won and table.kind is not Kind.PRACTICE:
        # The grid takes the place of the sentence that has the same figures.
        said, figures = said[1:], [await _beside_bests(context, table)]
    rivalry, placed = races.buttons(table), []
    if table.contest and not table.race:
        standings = await context.games.contests.standings(context.actor, table.contest.id)
        if own := standings.ranking.own:
            place = words.YOUR_FINAL_PLACE if standings.closed else words.YOUR_PLACE
            placed.append(place(place=own.place))
        if standings.streak:
            placed.append(contests.YOUR_STREAK(standings.streak))
        rivalry = standings_buttons(context, table)
        if _result(table, standings):
            rivalry.append(Button(board.SHARE(), on(table, Verb.SHARE)))
    # On a small phone the panel scrolls, so one's place comes first.
    parts = [" ".join(placed), *figures, " ".join(said), _next(table, rivalry)]
    return Screen(title, [part for part in parts if part])


def ending_lines(table: Table) -> list[str]:
    """What the panel says of the round, so that it need not be said beside the cards too."""
    if not (table.over or table.stuck):
        return []
    return list(captions.remarks(replace(table, hint=None).with_news(notices=()), emoji=False))


def standings_buttons(context: Context, table: Table) -> Buttons:
    if table.contest is None or table.race or context.on_own_machine:
        return []
    return [Button(board.STANDINGS(), Control(Verb.STANDINGS, table.owner, table.contest.id))]


@taps.on(Verb.SHARE)
async def tap_share(context: Context, control: Control) -> None:
    """Only an interaction may post in a player's name, so the browser hands them the text."""
    games, actor = context.games, context.actor
    table = await games.look(actor, control.subject)
    standings = table.contest and await games.contests.standings(actor, table.contest.id)
    if not standings or (best := _result(table, standings)) is None:
        raise refused(Refusal.NOTHING_TO_SHARE)
    lines = [
        f"{web.PAGE_TITLE()} · {captions.title(table.kind, table.suits)}",
        "🟩" * best.runs + "⬜" * (RUNS_TO_WIN - best.runs),
        starred(contests.result(best), clean=table.clean and best.runs == RUNS_TO_WIN),
    ]
    if table.kind is Kind.DAILY:
        lines[0] += f" · {date_of((standings.secret_until - LAST_ZONE_MS) // DAY_MS - 1)}"
        lines.append(contests.SHARED_STREAK(standings.streak))
    text = Copy("\n".join(lines), words.COPY(), words.COPIED())
    await context.show(Screen(board.SHARE(), [words.PASTE_IT(), text]))


def _result(table: Table, standings: Standings) -> Result | None:
    """A round that no standings list has a result only once it is won."""
    if standings.ranking.own:
        return standings.ranking.own.value
    won = table.outcome is Outcome.WON
    return Result(RUNS_TO_WIN, 0, table.moves, table.seconds * 1000, 0) if won else None


async def _beside_bests(context: Context, table: Table) -> Grid:
    modes = await context.games.records.stats(context.actor)
    best = next(mode for mode in modes if mode.suits == table.suits)
    figures = (
        (web.SCORE, grouped, table.score, best.best_score),
        (web.MOVES, grouped, table.moves, best.fewest_moves),
        (web.TIME, clock, table.seconds, best.best_seconds),
    )
    rows = [
        (name(), written(now), _NO_BEST if ever is None else written(ever))
        for name, written, now, ever in figures
    ]
    return Grid((words.THIS_ROUND(), words.YOUR_BEST()), rows)


def _next(table: Table, rivalry: Buttons) -> Buttons:
    buttons = [new_deal_button(table, Style.BLUE), *rivalry]
    if not table.over:
        buttons += [restart_button(table), *advice.solve_buttons(table)]
    buttons += review_buttons(table)
    if not table.in_contest:
        buttons.append(Button(words.DAILY(), Control(Verb.DAILIES, table.owner)))
    return buttons[:_MOST_BUTTONS]
