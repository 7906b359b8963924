"""From a saved round to a Table. Whatever is not copied here does not leave this package."""

from bot.games.codes import Unranked
from bot.games.decisions import Change
from bot.games.table import ShownHint, Table
from bot.model.players import Actor, Preferences
from bot.model.rounds import FREE_HELPS, Kind
from bot.storage.saved import Advice, SavedRound, Seat
from engine.finish import finish
from engine.reasons import Reason, because


def seal(
    actor: Actor, seat: Seat, saved: SavedRound, now: int, change: Change | None = None
) -> Table:
    change = change or Change(saved)
    view, in_contest = saved.position.view, saved.in_contest(now)
    wanted = seat.preferences.private_boards if saved.private is None else saved.private
    # A shared table must look the same, and be as public, whoever tapped it last.
    shared = saved.channel is not None
    hidden_here = seat.server.all_private or kept_private(actor, seat)
    return Table(
        id=saved.id,
        revision=saved.revision,
        owner=0 if shared else saved.player,
        kind=saved.kind,
        suits=saved.suits,
        number=None if saved.is_secret(now) else saved.number,
        view=view,
        grade=saved.grade,
        moves=saved.moves,
        seconds=saved.active_ms // 1000,
        outcome=saved.outcome,
        outlook=saved.outlook,
        replaced=saved.replaced,
        clean=saved.clean,
        unranked=_unranked(saved, now),
        helps_left=max(0, FREE_HELPS - len(saved.helped)),
        last_step=saved.last_step,
        can_undo=saved.head > 0,
        can_redo=saved.tip > 0,
        at_mark=saved.mark == saved.head,
        finish=0 if saved.over else len(finish(view) or ()),
        hint=_shown(saved.advice),
        contest=saved.contest,
        closes_at=saved.closes_at,
        in_contest=in_contest,
        reveals_at=saved.secret_until if in_contest and not saved.in_time(now) else None,
        has_result=saved.best is not None,
        preferences=Preferences(language=seat.table_language) if shared else seat.preferences,
        last_suits=seat.last_suits,
        private=not shared and (wanted or in_contest or hidden_here),
        shrinks=seat.server.shrink_idle,
        dealt_private=saved.private,
        refusal=change.refusal,
        notices=change.notices,
        undone=change.undone,
        rewind=change.rewind,
    )


def kept_private(actor: Actor, seat: Seat) -> bool:
    """Whether the server's moderators keep play out of sight in this channel."""
    chosen = seat.public_channels
    return bool(chosen) and not any(channel in chosen for channel in actor.channels)


def _unranked(saved: SavedRound, now: int) -> Reason | None:
    if saved.channel is not None:
        return because(Unranked.SHARED_TABLE)
    if saved.struck:
        return because(Unranked.STRUCK)
    closed_first = saved.contest is not None and not (saved.in_time(now) or saved.over)
    if saved.ranked and not closed_first:
        return because(Unranked.UNLISTED) if saved.unlisted else None
    if saved.kind is Kind.PRACTICE:
        return because(Unranked.PRACTICE)
    if saved.guild is None:
        return because(Unranked.OUTSIDE_SERVER)
    if saved.kind is Kind.CHOSEN:
        return because(Unranked.EASY_DEAL if saved.grade else Unranked.CHOSEN_DEAL)
    if saved.contest is not None:
        return because(Unranked.AFTER_CLOSING)
    if saved.solver_help:
        return because(Unranked.SOLVER_HELPED)
    if saved.secret and not saved.aided:
        return because(Unranked.NUMBER_SHOWN)
    return because(Unranked.TOO_MUCH_HELP, n=FREE_HELPS)


def _shown(advice: Advice | None) -> ShownHint | None:
    if advice is None or advice.shown is None:
        return None
    plan, aim, useful = advice.hint
    place, of = advice.shown + 1, len(advice.hints)
    return ShownHint(plan[0], aim, useful, len(plan), place, of, advice.on_winning_line)
