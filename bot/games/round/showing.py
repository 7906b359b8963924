"""From a saved round to a Table. Whatever is not copied here does not leave `bot/games`."""

from dataclasses import replace

from bot.games.errors import RefusedError
from bot.games.round import clock
from bot.games.round.decisions import Change, History
from bot.games.round.helping import verdict_notices
from bot.games.round.kinds import RULES
from bot.games.round.table import Best, ContestState, Landmark, News, ShownHint, Table, TurningPoint
from bot.games.store import as_seen, suggests
from bot.model.players import NO_LESSON, Actor, Preferences
from bot.model.rounds import FREE_HELPS, Outcome
from bot.model.together import Company
from bot.storage.interface import Connection
from bot.storage.queries import results, shared_tables
from bot.storage.saved_round import Advice, ContestEntry, PlayerState, SavedRound, SharedTable
from engine.finish import finish
from engine.gestures import gestures
from engine.moves import DRAW
from engine.purposes import purpose
from engine.view import View


def seal(
    actor: Actor, state: PlayerState, saved: SavedRound, now: int, change: Change | None = None
) -> Table:
    change, saved = change or Change(saved), as_seen(actor, state, saved)
    rules, view = RULES[saved.kind], saved.position.view
    contest = _contest(saved.entry, now) if saved.entry else None
    in_contest = contest is not None and contest.is_open
    wanted = state.preferences.private_boards if saved.private is None else saved.private
    # A shared table must look the same, and be as public, whoever tapped it last.
    shared = saved.together is not None
    hidden_here = state.server.all_private or kept_private(actor, state)
    said = saved.help.verdict
    uncounted = clock.uncounted_ms(saved, now)
    table = Table(
        id=saved.id,
        revision=saved.revision,
        owner=0 if shared else saved.player,
        kind=saved.kind,
        suits=saved.suits,
        number=None if rules.is_secret(saved, now) else saved.number,
        view=view,
        grade=saved.grade,
        moves=saved.moves,
        # Only the browser's clock ticks. A board in chat shows the time of the last action.
        seconds=(saved.active_ms + (uncounted if actor.in_browser else 0)) // 1000,
        clock_runs_for=(clock.LONGEST_GAP_MS - uncounted) // 1000 if clock.runs(saved) else 0,
        can_pause=clock.can_pause(saved),
        outcome=saved.outcome,
        outlook=saved.outlook,
        replaced=saved.replaced,
        clean=saved.clean,
        unranked=rules.unranked(saved, now),
        in_server=actor.guild is not None,
        too_much_help=saved.help.too_much,
        helps_left=max(0, FREE_HELPS - len(saved.help.helped)),
        last_step=saved.last_step,
        can_undo=saved.log.head > 0,
        can_redo=saved.log.tip > 0,
        can_review=_can_review(saved, now),
        at_mark=saved.log.mark == saved.log.head,
        finish=0 if saved.over else len(finish(view) or ()),
        hint=_shown(view, saved.help.advice),
        suggests=suggests(state, saved) and not saved.stuck,
        contest=contest,
        preferences=Preferences(language=state.table_language) if shared else state.preferences,
        last_suits=state.last_suits,
        to_learn=NO_LESSON if shared else state.to_learn,
        used_browser=state.used_browser and not shared,
        private=not shared and (wanted or in_contest or hidden_here),
        shrinks=state.server.shrink_idle,
        dealt_private=saved.private,
        news=News(
            refusal=change.refusal,
            notices=change.notices + (verdict_notices(said) if said else ()),
            undone=change.undone,
            played=change.played,
            rewind=said.back if said else None,
        ),
    )
    return _face_down(table) if saved.paused and not saved.over else table


def _can_review(saved: SavedRound, now: int) -> bool:
    try:
        RULES[saved.kind].check_review(saved, now)
    except RefusedError:
        return False
    return True


def _face_down(table: Table) -> Table:
    """A paused table gives nothing to think about."""
    view = table.view
    hidden = tuple(n + len(pile) for n, pile in zip(view.hidden, view.columns, strict=True))
    covered = View(((),) * len(hidden), hidden, view.draws, view.suits, view.finished)
    return replace(table, paused=True, view=covered, last_step=None, hint=None, finish=0)


def kept_private(actor: Actor, state: PlayerState) -> bool:
    """Whether the server's moderators keep play out of sight in this channel."""
    chosen = state.public_channels
    return bool(chosen) and not any(channel in chosen for channel in actor.channels)


def _contest(entry: ContestEntry, now: int) -> ContestState:
    is_open = entry.is_open(now)
    reveals_at = entry.secret_until if is_open and not entry.in_time(now) else None
    return ContestState(entry.contest, entry.closes_at, is_open, reveals_at, entry.best is not None)


def _shown(view: View, advice: Advice | None) -> ShownHint | None:
    if advice is None or advice.shown is None:
        return None
    plan, aim, useful = advice.hint
    place, of = advice.shown + 1, len(advice.hints)
    if advice.on_winning_line or not plan[1:]:
        return ShownHint(plan[0], aim, useful, len(plan), place, of, advice.on_winning_line)
    steps = [gesture for _, gesture in gestures(view, plan)]
    return ShownHint(steps[0], aim, useful, len(steps), place, of, False, purpose(view, plan))


_A_MOMENT_MS = 5000


async def complete(db: Connection, table: Table, saved: SavedRound, now: int) -> Table:
    """Add what the round's row does not hold. An ordinary tap needs none of it."""
    if saved.together:
        return replace(table, company=await _company(db, saved, saved.together, now))
    if saved.outcome is not Outcome.WON or saved.help.too_much:
        return table
    before = await results.bests_before(db, saved)
    if before is None:
        return table.with_news(bests=(Best.FIRST_WIN,))
    beaten = {Best.TIME: table.seconds < before[0], Best.MOVES: table.moves < before[1]}
    return table.with_news(bests=tuple(best for best in beaten if beaten[best]))


async def _company(db: Connection, saved: SavedRound, shared: SharedTable, now: int) -> Company:
    guild = saved.guild or 0
    names = await shared_tables.names(db, guild, shared.last_mover, shared.proposer)
    return Company(
        shared.take_turns,
        last_mover=names.get(shared.last_mover, "") if saved.log.logged else None,
        just_acted=now - saved.acted_at < _A_MOMENT_MS,
        motion=shared.proposal.motion if shared.proposal else None,
        proposer=names.get(shared.proposer, ""),
        shares=await shared_tables.shares(db, guild, saved.id)
        if saved.outcome is Outcome.WON
        else (),
    )


def turning_points(saved: SavedRound, history: History) -> tuple[TurningPoint, ...]:
    """The other places on its line that a player may want to go to, the latest first."""
    line = [*history.behind, *history.ahead]
    # A later entry takes the place of an earlier one, so the plainest name for a point comes last.
    named: dict[int, tuple[Landmark, int]] = {}
    if history.ahead:
        named[line[-1].seq] = (Landmark.FURTHEST, 0)
    for turn in [entry for entry in history.behind if entry.step.turned][-1:]:
        start = next(e for e in reversed(history.behind) if e.seq <= turn.seq and not e.joined)
        named[start.parent] = (Landmark.BEFORE_TURN, 0)
        named[turn.seq] = (Landmark.AFTER_TURN, 0)
    draws = [entry for entry in line if entry.step.play is DRAW]
    for number, draw in enumerate(draws, start=1):
        named[draw.parent] = (Landmark.BEFORE_DRAW, number)
    named[0] = (Landmark.START, 0)
    if saved.log.mark is not None:
        named[saved.log.mark] = (Landmark.MARK, 0)
    named.pop(saved.log.head, None)

    depths, steps = {0: 0}, 0
    for entry in line:
        steps += not entry.joined
        depths[entry.seq] = steps
    here = depths[saved.log.head]
    # Going back refunds a move, unless it showed a card.
    counts, moves = {}, saved.moves
    for entry in reversed(history.behind):
        moves -= not entry.step.showed_card
        counts[entry.parent] = moves
    counts |= {entry.seq: saved.moves + n for n, entry in enumerate(history.ahead, start=1)}
    return tuple(
        TurningPoint(at, *named[at], depths[at] - here if at in depths else None, counts.get(at))
        for at in sorted(named, reverse=True)
    )
