"""From a saved round to a Table. Whatever is not copied here does not leave this package."""

from bot.games.decisions import Change
from bot.games.kinds import RULES
from bot.games.table import ContestState, News, ShownHint, Table
from bot.model.players import Actor, Preferences
from bot.model.rounds import FREE_HELPS
from bot.storage.saved import Advice, ContestEntry, SavedRound, Seat
from engine.finish import finish


def seal(
    actor: Actor, seat: Seat, saved: SavedRound, now: int, change: Change | None = None
) -> Table:
    change = change or Change(saved)
    rules, view = RULES[saved.kind], saved.position.view
    contest = _contest(saved.entry, now) if saved.entry else None
    in_contest = contest is not None and contest.is_open
    wanted = seat.preferences.private_boards if saved.private is None else saved.private
    # A shared table must look the same, and be as public, whoever tapped it last.
    shared = saved.together is not None
    hidden_here = seat.server.all_private or kept_private(actor, seat)
    return Table(
        id=saved.id,
        revision=saved.revision,
        owner=0 if shared else saved.player,
        kind=saved.kind,
        suits=saved.suits,
        number=None if rules.is_secret(saved, now) else saved.number,
        view=view,
        grade=saved.grade,
        moves=saved.moves,
        seconds=saved.active_ms // 1000,
        outcome=saved.outcome,
        outlook=saved.outlook,
        replaced=saved.replaced,
        clean=saved.clean,
        unranked=rules.unranked(saved, now),
        helps_left=max(0, FREE_HELPS - len(saved.help.helped)),
        last_step=saved.last_step,
        can_undo=saved.log.head > 0,
        can_redo=saved.log.tip > 0,
        at_mark=saved.log.mark == saved.log.head,
        finish=0 if saved.over else len(finish(view) or ()),
        hint=_shown(saved.help.advice),
        contest=contest,
        preferences=Preferences(language=seat.table_language) if shared else seat.preferences,
        last_suits=seat.last_suits,
        private=not shared and (wanted or in_contest or hidden_here),
        shrinks=seat.server.shrink_idle,
        dealt_private=saved.private,
        news=News(
            refusal=change.refusal,
            notices=change.notices,
            undone=change.undone,
            rewind=change.rewind,
        ),
    )


def kept_private(actor: Actor, seat: Seat) -> bool:
    """Whether the server's moderators keep play out of sight in this channel."""
    chosen = seat.public_channels
    return bool(chosen) and not any(channel in chosen for channel in actor.channels)


def _contest(entry: ContestEntry, now: int) -> ContestState:
    is_open = entry.is_open(now)
    reveals_at = entry.secret_until if is_open and not entry.in_time(now) else None
    return ContestState(entry.contest, entry.closes_at, is_open, reveals_at, entry.best is not None)


def _shown(advice: Advice | None) -> ShownHint | None:
    if advice is None or advice.shown is None:
        return None
    plan, aim, useful = advice.hint
    place, of = advice.shown + 1, len(advice.hints)
    return ShownHint(plan[0], aim, useful, len(plan), place, of, advice.on_winning_line)
