"""Starting a round: an ordinary one, or today's daily deal."""

from dataclasses import replace

from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.model.rounds import NO_BOARD, Outcome, Seen
from bot.screens import together
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Field, Part, Screen, Style, bold, confirm
from bot.words import board as words
from bot.words import browser_menu, contests, review, web
from bot.words.reasons import say
from engine.cards import MODES
from engine.deals import LAST_DEAL, read_deal_number
from engine.grades import Grade
from render.naming import MODE

taps: Taps[Context] = Taps()

# An order's `private` and `grade`, by their numbers in a control.
_PRIVACY = (None, True, False)
_GRADES = (None, *Grade)
_WINNABLE = "winnable"


@taps.on(Verb.ASK_DEAL, anyone=True)
async def tap_new_deal(context: Context, control: Control) -> None:
    actor = context.actor
    if control.owner != actor.id:
        await context.show(offer_a_deal(actor.id, words.ANOTHERS_BOARD()), in_place=False)
        return
    table = await context.games.look(actor, control.subject or None)
    if table.company and actor.in_browser:
        await context.show_table(table, together.new_deal(table, table.company))
        return
    modes = mode_buttons(on(table, Verb.DEAL), table.dealt_private)
    if actor.in_browser:  # where Enter presses the one that stands out
        usual = MODES.index(table.last_suits)
        modes = [
            one if i == usual else replace(one, style=Style.GREY) for i, one in enumerate(modes)
        ]
    elif table.outcome is Outcome.WON:
        # The won board stays where it is, and this message becomes the next one.
        question = Screen("", [words.HOW_MANY_SUITS_FOR(name=bold(actor.name)), modes])
        await context.show(question, in_place=False, private=table.private)
        return
    else:
        modes.insert(0, Button(words.CANCEL(), on(table, Verb.BACK)))
    said = [words.HOW_MANY_SUITS()]
    if cost := await context.games.dealing.cost_of_leaving(actor, table.id):
        said.append(say(cost))
    await context.show_table(table, Screen(words.NEW_DEAL(), [*_fields(), " ".join(said), modes]))


@taps.on(Verb.DEAL)
async def tap_deal(context: Context, control: Control) -> None:
    order = Order(
        control.arg(0, MODES),
        control.arg(1, range(LAST_DEAL + 1), 0) or None,
        _PRIVACY[control.arg(2, range(len(_PRIVACY)), 0)],
        control.flag(3),
        _GRADES[control.arg(4, range(len(_GRADES)), 0)],
    )
    if number := context.fields.get("number", "").strip():
        order = replace(order, number=read_deal_number(number))
    if difficulty := context.fields.get("difficulty"):
        grade = next((grade for grade in Grade if grade == difficulty), None)
        order = replace(order, winnable=difficulty == _WINNABLE, grade=grade)
    await deal(context, order, control.seen)


async def deal(context: Context, order: Order, seen: Seen | None) -> None:
    table, question = await context.games.dealing.deal(context.actor, order, seen), None
    if table.news.question:
        suits = order.suits or table.last_suits
        leave = words.DEAL_CHOSEN if order.number else words.DEAL_NEW
        question = confirm(
            words.NEW_DEAL(),
            say(table.news.question),
            Button(words.KEEP_PLAYING(), on(table, Verb.BACK)),
            leave(number=order.number, mode=MODE(suits)),
            on(table, Verb.DEAL, *deal_args(order, suits)),
        )
    await context.show_table(table, question, in_place=seen != NO_BOARD, takes_over=True)


@taps.on(Verb.DAILY)
async def tap_daily(context: Context, control: Control) -> None:
    await open_daily(context, control.arg(0, (0, *MODES), 0) or None, sure=control.flag(1))


async def open_daily(context: Context, suits: int | None, *, sure: bool) -> None:
    sure |= context.on_own_machine  # where nothing ranks, so there is nothing to give up
    answer, player = (
        await context.games.contests.daily(context.actor, suits, sure=sure),
        context.actor.id,
    )
    if isinstance(answer, Table):
        await context.show_table(answer, in_place=sure, takes_over=sure)
        return
    agreed = Control(Verb.DAILY, player, args=(answer.facts["suits"], True))
    answers = [
        Button(contests.NOT_NOW(), Control(Verb.CANCEL, player)),
        Button(contests.PLAY_UNRANKED(), agreed, Style.BLUE),
    ]
    await context.show(Screen("", [say(answer), answers]), in_place=False)


def offer_a_deal(player: int, why: str) -> Screen:
    """For a player who has no round to play here."""
    return Screen("", [why, *_fields(), mode_buttons(Control(Verb.DEAL, player))])


def first_deal(player: int) -> Screen:
    """For a browser whose player has no round yet."""
    modes = [replace(one, style=Style.GREY) for one in mode_buttons(Control(Verb.DEAL, player))]
    modes[0] = replace(modes[0], style=Style.BLUE)
    others = [
        Button(browser_menu.DAILY(), Control(Verb.DAILIES, player)),
        Button(browser_menu.PUZZLES(), Control(Verb.PUZZLES, player)),
        Button(words.HELP(), Control(Verb.HELP, player)),
    ]
    asked = f"{words.HOW_MANY_SUITS()} {browser_menu.START_WITH_ONE()}"
    return Screen("", [asked, modes, web.HOW_TO_MOVE(), others])


def new_deal_button(table: Table, style: Style = Style.GREY) -> Button:
    return Button(words.NEW_DEAL(), on(table, Verb.ASK_DEAL), style)


def mode_buttons(control: Control, private: bool | None = None) -> Buttons:
    """A button for each mode, to deal it."""
    order = Order(private=private)
    return [Button(MODE(n), control.with_args(*deal_args(order, n)), Style.BLUE) for n in MODES]


def deal_args(order: Order, suits: int) -> tuple[int, ...]:
    args = (suits, order.number or 0, _PRIVACY.index(order.private), order.winnable)
    return (*args, _GRADES.index(order.grade)) if order.grade else args


def _fields() -> list[Part]:
    """In chat these are options of /deal."""
    difficulties = {"": web.ANY_DEAL(), _WINNABLE: web.WINNABLE_DEAL()}
    difficulties |= {str(grade): name() for grade, name in review.GRADES.items()}
    return [
        Field("difficulty", web.DIFFICULTY_FIELD(), difficulties),
        Field("number", web.NUMBER_FIELD()),
    ]
