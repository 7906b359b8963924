"""A player's statistics, their recent rounds, and the choice between their open ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean

from bot.model.days import date_of, day_at
from bot.model.records import ReviewedRound
from bot.model.rounds import Kind, Outcome, Summary
from bot.screens.context import Context, Taps
from bot.screens.controls import PAGE, Control, Verb
from bot.screens.deals import offer_a_deal
from bot.screens.help_pages import tip_control
from bot.screens.screen import (
    MENU_OPTIONS,
    Button,
    Entries,
    Entry,
    Figures,
    Menu,
    Note,
    Offer,
    Option,
    Part,
    Picture,
    Screen,
    Style,
    bold,
    pager,
)
from bot.screens.standings import rating_lines, starred
from bot.words import board, captions, review, web
from bot.words import records as words
from bot.words.history import DEAD_END, LOST_AT_A_DEAD_END, UNFINISHED
from bot.words.puzzles import FIRST_TRIES, PUZZLES_SOLVED
from bot.words.races import tally_lines
from bot.words.together import SHARED_WINS
from render.naming import MODE, MOVES
from render.scene import Look, clock
from render.stats import ModeFigures, accuracy_plot, stats_card, stats_rows, stats_text

taps: Taps[Context] = Taps()

_ROUNDS_A_PAGE = 10


@taps.on(Verb.STATISTICS)
async def tap_statistics(context: Context, control: Control) -> None:
    await context.show(await statistics(context))


async def statistics(context: Context, other: int | None = None, name: str = "") -> Screen:
    """The player's own or, from this server's rounds, those of the `other` with that name."""
    games, actor = context.games, context.actor
    modes = [ModeFigures(**asdict(mode)) for mode in await games.records.stats(actor, other)]
    look, said = Look((await games.profiles.get(actor)).preferences.theme), stats_text(modes)
    reviewed = [] if other else await games.records.reviewed(actor.id)
    accuracies = [one.accuracy for one in reviewed]
    card = Picture("stats.png", lambda: stats_card(modes, look, accuracies), said, lambda: said)
    parts: list[Part] = [Figures([MODE(mode.suits) for mode in modes], stats_rows(modes), card)]
    parts += await rating_lines(context, other, name)
    parts += tally_lines(await games.races.tally(other or actor.id, actor.guild if other else None))
    if not other and (streak := await games.contests.streak(actor.id, actor.guild)):
        parts.append(words.DAILY_STREAK(streak))
    if shared := await games.together.wins(actor, other):
        parts.append(SHARED_WINS(shared))
    if not other and (puzzles := await games.puzzling.record(actor.id)).solved:
        runs = [FIRST_TRIES(run=puzzles.run, best=puzzles.best_run)] if puzzles.best_run else []
        parts.append(" ".join([PUZZLES_SOLVED(puzzles.solved), *runs]))
    if reviewed:
        parts += _coaching(context, reviewed, look)
    if actor.guild and any(mode.best_streak for mode in modes):
        parts.append(Note(words.STREAKS_DIFFER()))
    whose = words.IN_THIS_SERVER(name=bold(name)) if other else bold(actor.name)
    return Screen(web.STATISTICS(), parts, "" if actor.in_browser else whose)


def _coaching(context: Context, reviewed: Sequence[ReviewedRound], look: Look) -> list[Part]:
    accuracies = [one.accuracy for one in reviewed]
    said = review.ACCURACIES(len(reviewed), mean=round(fmean(accuracies)), latest=accuracies[-1])
    parts: list[Part] = [said]
    if context.actor.in_browser:  # in chat it is part of the card
        parts.append(Picture("accuracy.png", lambda: accuracy_plot(accuracies, look), said))
    # Of two kinds that are as common, the more recent is named.
    slips = Counter(slip for one in reversed(reviewed) for slip in one.slips)
    for slip, _ in slips.most_common(1):
        name, tip = review.SLIP_TIPS[slip]
        parts += [f"{name()} **{tip.title()}:** {tip.advice()}"]
        parts += [[Button(review.SEE_TIP(), tip_control(context.actor.id, tip))]]
    return parts


@taps.on(Verb.HISTORY)
async def tap_history(context: Context, control: Control) -> None:
    await context.show(await history(context, control.arg(0, PAGE, 0)))


async def history(context: Context, page: int) -> Screen:
    player, skip = context.actor.id, page * _ROUNDS_A_PAGE
    found = await context.games.records.history(context.actor, _ROUNDS_A_PAGE + 1, skip)
    if not found:
        return offer_a_deal(player, words.NO_ROUNDS())
    again = Offer(web.DEAL_AGAIN(), words.DEAL_AGAIN(), Control(Verb.DEAL, player))
    resume = Offer(web.CONTINUE(), words.CONTINUE_ONE(), Control(Verb.BRING, player), Style.BLUE)
    look_back = Offer(review.REVIEW(), review.REVIEW_ONE(), Control(Verb.REVIEW, player))

    zone = await _zone(context)

    def entry(one: Summary) -> Entry:
        offers: dict[Offer, tuple[int, ...]] = {}
        if one.number:
            offers[again] = (one.suits, one.number)
        if one.resumable:
            offers[resume] = (one.id,)
        ended = one.dead_end or one.outcome is not Outcome.PLAYING
        if ended and one.moves and not one.in_contest:
            offers[look_back] = (one.id,)
        return Entry(_name(one), _result(one), one.started_at, offers, _day(one, zone))

    entries = Entries([entry(one) for one in found[:_ROUNDS_A_PAGE]], (again, resume, look_back))
    turn = pager(Control(Verb.HISTORY, player), page, more=len(found) > _ROUNDS_A_PAGE)
    return Screen(words.RECENT_ROUNDS(), [entries, turn])


async def show_open_round(context: Context) -> None:
    """Or ask which, if there are several."""
    rounds = await context.games.records.open_rounds(context.actor)
    if len(rounds) < 2:
        await context.show_table(
            await context.games.look(context.actor, rounds[0].id if rounds else None)
        )
        return
    zone = await _zone(context)
    options = [Option(_open_round(one), [one.id], _day(one, zone)) for one in rounds[:MENU_OPTIONS]]
    choice = Menu(board.CHOOSE_ROUND(), Control(Verb.BRING, context.actor.id), options)
    await context.show(Screen("", [board.WHICH_ROUND(len(rounds)), choice]), in_place=False)


async def _zone(context: Context) -> str:
    return (await context.games.schedules.calendar(context.actor.id, context.actor.guild)).zone


def _open_round(summary: Summary) -> str:
    deal = "" if summary.number is None else f" · {captions.deal_name(summary.number)}"
    return f"{captions.title(summary.kind, summary.suits)}{deal} · {MOVES(summary.moves)}"


def _name(summary: Summary) -> str:
    deal = words.SECRET_NUMBER() if summary.number is None else f"#{summary.number}"
    return f"{captions.title(summary.kind, summary.suits)} · {deal}"


def _day(summary: Summary, zone: str) -> str:
    """For a menu, where Discord does not turn a timestamp into the reader's own date."""
    return date_of(day_at(summary.started_at, zone)).isoformat()


def _result(summary: Summary) -> str:
    counters = f"{MOVES(summary.moves)}, {clock(summary.seconds)}"
    result = words.OUTCOMES[summary.outcome]
    if summary.kind is Kind.RACE and summary.outcome is Outcome.ABANDONED:
        result = UNFINISHED  # few races are played to the last card
    elif summary.dead_end:
        result = LOST_AT_A_DEAD_END if summary.outcome is Outcome.LOST else DEAD_END
    return starred(f"{result()}, {counters}", clean=summary.clean)
