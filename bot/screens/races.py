"""A race's dialogues: its bars, its result, being done early, and racing the bot."""

from typing import NamedTuple

from bot.games.round.actions import GiveUp
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.contests import Result
from bot.model.races import FULL_BAR, RACE_SUITS, Race, Racer, RaceStage, Strength
from bot.model.records import Place, Ranking
from bot.screens import review
from bot.screens.context import Context, Taps
from bot.screens.controls import ANYONE, Control, Verb, on
from bot.screens.screen import (
    Button,
    Buttons,
    Menu,
    Option,
    Part,
    Screen,
    Style,
    bold,
    confirm,
    timestamp,
)
from bot.screens.standings import listing
from bot.words import board, contests, ratings
from bot.words import races as words
from bot.words.languages import find
from bot.words.review import REVIEW
from engine.cards import MODES
from render.naming import MODE, MOVES
from render.text import fitted

taps: Taps[Context] = Taps()

_EIGHTHS = " ▏▎▍▌▋▊▉"
_CELLS = FULL_BAR // 8 + 1
_LONGEST_NAME = 20
"""So that twelve lines fit a message, whatever the names are."""


class RaceBar(NamedTuple):
    name: str
    share: float
    """From 0 to 1."""
    text: str
    mine: bool


@taps.on(Verb.RACE_BOT)
async def tap_race_bot(context: Context, control: Control) -> None:
    number, suits = control.arg(0, (0, *Strength), 0), control.arg(1, MODES, RACE_SUITS)
    asked = bool(control.revision)  # on the question, whose place the answer can take
    if number:
        await race_the_bot(context, suits, Strength(number), in_place=asked)
    else:
        await context.show(how_strong(context, suits), in_place=asked)


def how_strong(context: Context, suits: int) -> Screen:
    control = Control(Verb.RACE_BOT, context.actor.id, revision=1)
    modes = [Option(MODE(mode), [mode], chosen=mode == suits) for mode in MODES]
    possible = context.games.races.strengths
    strengths = [
        Button(name(), control.with_args(one, suits), Style.BLUE, on=one in possible)
        for one, name in words.STRENGTHS.items()
    ]
    parts: list[Part] = [words.race_rules(), words.HOW_STRONG()]
    parts += [Menu(board.HOW_MANY_SUITS(), control.with_args(0), modes), strengths]
    return Screen(words.TITLE(mode=MODE(suits)), parts)


async def race_the_bot(
    context: Context, suits: int, strength: Strength, *, in_place: bool = False
) -> None:
    games, actor = context.games, context.actor
    language = find(await games.profiles.language(actor.id), context.locale).code
    table = await games.races.against_bot(actor, suits, strength, language)
    await context.show_table(table, in_place=in_place, takes_over=in_place)


@taps.on(Verb.RACE_DONE)
async def tap_done(context: Context, control: Control) -> None:
    table = await context.games.look(context.actor, control.subject)
    if not _is_racing(table):
        await context.show_table(table)
    elif control.flag(0):
        await context.play(GiveUp(), control.seen)
    else:
        keep = Button(board.KEEP_PLAYING(), on(table, Verb.BACK))
        agreed = on(table, Verb.RACE_DONE, True)
        done = words.I_AM_DONE()
        await context.show_table(table, confirm(done, words.ASK_DONE(), keep, done, agreed))


@taps.on(Verb.RACE_RESULT)
async def tap_result(context: Context, control: Control) -> None:
    race = await context.games.races.look(control.subject)
    if race.stage is RaceStage.OVER:
        screen = await result(context.games, race, in_chat=not context.actor.in_browser)
    else:
        screen = under_way(race)
    await context.show(screen, in_place=False)


@taps.on(Verb.OWN_REVIEW)
async def tap_own_review(context: Context, control: Control) -> None:
    """On a message that everyone sees, which must stay as it is."""
    games, actor = context.games, context.actor
    round_id = await games.contests.own_round(actor, control.subject)
    table, found = await games.reviewing.review(actor, round_id, sure=True)
    if found:
        await context.show(review.overview(table, found), in_place=False)


def bot_button(player: int, suits: int = RACE_SUITS) -> Button:
    return Button(words.RACE_THE_BOT(), Control(Verb.RACE_BOT, player, args=(0, suits)))


def buttons(table: Table) -> Buttons:
    """For a round in a race: one button, and a rematch as well once the bot has been raced."""
    race = table.race
    if race is None:
        return []
    if _is_racing(table):
        return [Button(words.I_AM_DONE(), on(table, Verb.RACE_DONE))]
    if not race.over:
        return [Button(board.STANDINGS(), Control(Verb.RACE_RESULT, ANYONE, race.contest))]
    return [result_button(race), *([_rematch(race)] if race.strength else [])]


def result_button(race: Race) -> Button:
    return Button(words.RESULT(), Control(Verb.RACE_RESULT, ANYONE, race.contest))


def bars(table: Table) -> list[RaceBar]:
    """For the browser, where the player's own bar also has the time that is left."""
    if (race := table.race) is None:
        return []

    def bar(racer: Racer) -> RaceBar:
        mine, text = racer.player == table.owner, _so_far(racer)
        if mine and race.minutes_left:
            text += f" · {words.MINUTES_LEFT(minutes=race.minutes_left)}"
        return RaceBar(words.name_of(race, racer), _share(racer), text, mine)

    return [bar(one) for one in race.racers]


def board_lines(table: Table) -> list[str]:
    """For a board in chat. With more than one rival, the bars are left to the post."""
    race = table.race
    return bar_lines(race) if race and not race.over and len(race.racers) <= 2 else []


def bar_lines(race: Race) -> list[str]:
    return [f"`{_bar(one)}` {bold(short_name(race, one))} · {_so_far(one)}" for one in race.racers]


def under_way(race: Race) -> Screen:
    title = words.TITLE(mode=MODE(race.suits))
    if race.stage is RaceStage.CANCELLED:
        return Screen(title, [words.CANCELLED()])
    return Screen(title, [*bar_lines(race)], ending(race))


def ending(race: Race) -> str:
    return words.ENDS(when=timestamp(race.ends_at, "R"))


async def result(games: Games, race: Race, *, in_chat: bool = True) -> Screen:
    """Of a race that is over. A lobby for a rematch can be posted only in chat."""
    places = [
        Place(
            nth,
            one.player,
            short_name(race, one),
            one.best,
            clean=False,
            browser=one.browser,
            placed=one.placed,
        )
        for nth, one in enumerate(race.racers, start=1)
    ]
    said = words.outcome(race, bold)
    changes = await games.ratings.changes(race.guild, race.contest)
    parts: list[Part] = [f"🏆 {said}" if race.winner else said]
    parts += listing(Ranking(places, None, 0, 1), _reached, "", changes)
    if race.strength is None:
        parts += await record_of_leaders(games, race.guild, [(p.player, p.name) for p in places])
    parts.append(
        [*([_rematch(race)] if in_chat or race.strength else []), own_review(race.contest)]
    )
    return Screen(words.TITLE(mode=MODE(race.suits)), parts)


async def record_of_leaders(
    games: Games, guild: int | None, players: list[tuple[int, str]]
) -> list[str]:
    """The head-to-head record of the first two players, if there are two."""
    if len(players) < 2:
        return []
    (first, name), (second, other) = players[:2]
    wins, losses = await games.ratings.head_to_head(guild, first, second)
    if not (wins or losses):
        return []
    return [ratings.HEAD_TO_HEAD(name=bold(name), other=bold(other), wins=wins, losses=losses)]


def own_review(contest: int) -> Button:
    return Button(REVIEW(), Control(Verb.OWN_REVIEW, ANYONE, contest))


def short_name(race: Race, racer: Racer) -> str:
    return fitted(words.name_of(race, racer), _LONGEST_NAME)


def _rematch(race: Race) -> Button:
    control = Control(Verb.REMATCH, ANYONE, race.contest)
    if race.strength:
        control = Control(Verb.RACE_BOT, ANYONE, args=(race.strength, race.suits))
    return Button(contests.REMATCH(), control, Style.GREEN)


def _is_racing(table: Table) -> bool:
    race = table.race
    own = race.racer(table.owner) if race and not race.over else None
    return own is not None and not own.done


def _reached(best: Result | None) -> str:
    return contests.result(best) if best else words.NO_MOVE()


def _so_far(racer: Racer) -> str:
    return f"{MOVES(racer.moves)} · {words.DONE()}" if racer.done else MOVES(racer.moves)


def _share(racer: Racer) -> float:
    return round(racer.progress / FULL_BAR, 4)


def _bar(racer: Racer) -> str:
    """In eighths of a character, so that each step of progress shows."""
    whole, part = divmod(racer.progress, 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(_CELLS, "·")
