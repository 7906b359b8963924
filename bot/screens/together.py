"""A channel's shared table in the browser. Its moves come through the same controls as any."""

from bot.games.round.actions import Agree, GiveUp
from bot.games.round.table import Table
from bot.model.together import Company
from bot.screens.advice import ask_solver
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Screen, Style, bold, confirm
from bot.words import board, browser_menu, records
from bot.words import together as words
from engine.cards import MODES
from render.naming import MODE

taps: Taps[Context] = Taps()


@taps.on(Verb.TOGETHER)
async def tap_sit_down(context: Context, control: Control) -> None:
    suits, turns = control.arg(0, (0, *MODES), 0) or None, control.flag(1)
    await context.show_table(
        await context.games.together.sit_down(context.actor, suits, take_turns=turns)
    )


@taps.on(Verb.AGREE, Verb.GIVE_UP)
async def tap_motion(context: Context, control: Control) -> None:
    """Agreeing may set the solver going."""
    await ask_solver(context, Agree() if control.verb is Verb.AGREE else GiveUp(), control.seen)


def new_deal(table: Table, company: Company) -> Screen:
    """New deal on a shared table is about that table, and never the player's own round."""
    if table.over:
        return Screen(board.NEW_DEAL(), [words.AGAIN(), again_buttons(company)])
    keep, label = Button(board.KEEP_PLAYING(), on(table, Verb.BACK)), board.NEW_DEAL()
    return confirm(label, browser_menu.END_TABLE(), keep, label, on(table, Verb.GIVE_UP))


def again_buttons(company: Company) -> Buttons:
    return [Button(MODE(n), Control(Verb.TOGETHER, args=(n, company.take_turns))) for n in MODES]


def agree_buttons(table: Table) -> Buttons:
    if table.company is None or table.company.motion is None:
        return []
    return [Button(words.AGREE(), on(table, Verb.AGREE), Style.RED)]


def lines(table: Table, company: Company) -> list[str]:
    """Who moved last, and what waits for a second player."""
    said = []
    if company.last_mover is not None and not table.over:
        acted = words.MOVED if table.last_step else words.WENT_BACK
        said.append(acted(name=_bold(company.last_mover)))
    if company.motion:
        said += [words.PROPOSED[company.motion](name=_bold(company.proposer)), words.WHO_AGREES()]
    return said


def winners(company: Company) -> str:
    total = sum(share.moves for share in company.shares)
    named = (
        f"{_bold(name)} {max(1, round(100 * moves / total))}%" for name, moves in company.shares
    )
    return words.WON_BY(shares=", ".join(named))


def _bold(name: str) -> str:
    return bold(name or records.UNNAMED())
