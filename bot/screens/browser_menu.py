"""The browser's More, and the screens behind it that chat has as commands."""

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round.actions import KeepTime
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens import advice, races, steps
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb
from bot.screens.ending import standings_buttons
from bot.screens.screen import Button, Buttons, Download, Group, Part, Screen, Style, bold, confirm
from bot.words import board, contests, records, settings, web
from bot.words import browser_menu as words
from engine.cards import MODES
from render.naming import MODE

taps: Taps[Context] = Taps()

_UNZIPPED_BYTES = 2**20


@taps.on(Verb.MORE)
async def tap_more(context: Context, control: Control) -> None:
    """Beside a puzzle or a review, it names no round."""
    games, actor = context.games, context.actor
    parts: list[Part] = []
    if control.subject:
        table = await games.look(actor, control.subject)
        parts.append(Group(words.THIS_ROUND(), _this_round(context, table)))
    last_suits = (await games.profiles.get(actor)).last_suits
    parts += [
        Group(words.PLAY(), _games(context, control.subject)),
        Group(words.YOURS(), _yours(context, last_suits)),
    ]
    await context.show(Screen(board.MORE(), parts))


def _this_round(context: Context, table: Table) -> Buttons:
    """What cannot be done now is left out, not greyed out."""
    if table.paused:
        return []
    buttons = [
        steps.restart_button(table),
        *([] if table.company else [steps.go_to_button(table)]),
        *advice.solve_buttons(table),
        *advice.reveal_buttons(table),
        *standings_buttons(context, table),
    ]
    return [button for button in buttons if button.on]


def _games(context: Context, round_id: int) -> Buttons:
    actor = context.actor
    verbs = {words.DAILY: Verb.DAILIES, words.PUZZLES: Verb.PUZZLES}
    if actor.guild:
        verbs[words.CHALLENGES] = Verb.CHALLENGES
    if actor.guild and actor.channels:
        verbs[words.SHARED_TABLE] = Verb.TOGETHER
    return [
        Button(board.NEW_DEAL(), Control(Verb.ASK_DEAL, actor.id, round_id), Style.BLUE),
        *(Button(label(), Control(verb, actor.id)) for label, verb in verbs.items()),
        races.bot_button(actor.id),
    ]


def _yours(context: Context, suits: int) -> Buttons:
    player = context.actor.id
    leaders = Control(Verb.LEADERBOARD, player, args=(0, suits))
    return [
        Button(web.MY_ROUNDS(), Control(Verb.HISTORY, player)),
        Button(web.STATISTICS(), Control(Verb.STATISTICS, player)),
        *([Button(words.LEADERBOARDS(), leaders)] if context.actor.guild else []),
        Button(board.SETTINGS(), Control(Verb.SETTINGS, player)),
        Button(board.HELP(), Control(Verb.HELP, player)),
        Button(words.YOUR_DATA(), Control(Verb.MY_DATA, player)),
    ]


@taps.on(Verb.PAUSE)
async def tap_pause(context: Context, control: Control) -> None:
    keep_time = KeepTime(paused=control.flag(0))
    await context.show_table(await context.games.act(context.actor, keep_time, control.seen))


@taps.on(Verb.DAILIES)
async def tap_dailies(context: Context, control: Control) -> None:
    games, actor = context.games, context.actor
    here = await games.schedules.calendar(actor.id, actor.guild)
    usual = await games.contests.usual_mode(actor, here, here.today)
    parts: list[Part] = [words.ABOUT_DAILY(), _modes(Control(Verb.DAILY, actor.id), usual)]
    if streak := await games.contests.streak(actor.id, actor.guild):
        parts.append(contests.YOUR_STREAK(streak))
    await context.show(Screen(words.DAILY(), parts))


@taps.on(Verb.PUZZLES)
async def tap_puzzles(context: Context, control: Control) -> None:
    usual = (await context.games.puzzling.start(context.actor, None, None)).suits
    modes = _modes(Control(Verb.PUZZLE, context.actor.id), usual)
    await context.show(Screen(words.PUZZLES(), [board.HOW_MANY_SUITS(), modes]))


def _modes(control: Control, usual: int) -> Buttons:
    return [
        Button(MODE(n), control.with_args(n), Style.BLUE if n == usual else Style.GREY)
        for n in MODES
    ]


@taps.on(Verb.CHALLENGES)
async def tap_challenges(context: Context, control: Control) -> None:
    actor = context.actor
    if actor.guild is None:
        raise refused(Refusal.CONTEST_ELSEWHERE)
    parts: list[Part] = []
    for one in await context.games.challenges.still_open(actor.guild):
        if one.kind is not Kind.CHALLENGE:
            continue
        play = Button(contests.PLAY(), Control(Verb.JOIN, actor.id, one.id), Style.BLUE)
        standings = Button(board.STANDINGS(), Control(Verb.STANDINGS, actor.id, one.id))
        parts += [
            f"{bold(one.starter or records.UNNAMED())} · {MODE(one.suits)}",
            [play, standings],
        ]
    await context.show(Screen(words.CHALLENGES(), parts or [words.NO_CHALLENGES()]))


@taps.on(Verb.JOIN)
async def tap_join(context: Context, control: Control) -> None:
    await context.show_table(await context.games.contests.join(context.actor, control.subject))


@taps.on(Verb.MY_DATA)
async def tap_my_data(context: Context, control: Control) -> None:
    player = context.actor.id
    export = await context.games.exports.make(player, _UNZIPPED_BYTES)
    name = "spiderbot-data.json.gz" if export.zipped else "spiderbot-data.json"
    buttons = [Button(settings.DELETE(), Control(Verb.ERASE, player))]
    if not context.on_own_machine:
        buttons.insert(0, Button(web.SIGN_OUT(), Control(Verb.SIGN_OUT, player)))
    file = Download(words.DOWNLOAD(), name, export.data)
    await context.show(Screen(words.YOUR_DATA(), [settings.YOUR_DATA(), file, buttons]))


@taps.on(Verb.SIGN_OUT)
async def tap_sign_out(context: Context, control: Control) -> None:
    if control.flag(0):
        await context.games.browsing.sign_out(context.actor.id)
        await context.tell(web.SIGNED_OUT())
        return
    keep, label = Button(board.CANCEL(), Control(Verb.MORE, context.actor.id)), web.SIGN_OUT()
    await context.show(confirm(label, words.ASK_SIGN_OUT(), keep, label, control.with_args(True)))
