"""Hints: the solver's plans where there are any, else the quick ranking. Visible cards only."""

import zlib
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from engine.cards import Suit
from engine.codes import Aim
from engine.gestures import first_gesture, plays_of
from engine.moves import DRAW, Move, Play
from engine.outlook import BUDGET, Outlook, way_out
from engine.ranking import Effect, effect, last_green, ranked
from engine.reasons import Reason, because
from engine.view import View

Plan = tuple[Play, ...]

# With a draw in hand, a long search for a way to turn a card is not worth its time.
_GLANCE = 300
_LATER: dict[str, Aim] = {
    Aim.FINISH: Aim.LATER_FINISH,
    Aim.TURN: Aim.LATER_TURN,
    Aim.EMPTY: Aim.LATER_EMPTY,
    Aim.JOIN: Aim.LATER_JOIN,
}


class Hint(NamedTuple):
    plan: Plan
    """Its first step is the move to show."""
    reason: Reason
    useful: bool = True


def fingerprint(view: View) -> int:
    """A short name for a position, the same in every process."""
    cards = "/".join("".join(card.code for card in pile) for pile in view.columns)
    return zlib.crc32(f"{cards}{view.hidden}{view.draws}".encode())


def hints(view: View, plans: Sequence[Plan] = (), trail: Set[int] = frozenset()) -> list[Hint]:
    """The candidates, best first, each with a different first move. None if nothing is legal."""
    found: dict[Play, Hint] = {}

    def offer(plan: Plan) -> None:
        if plan and plan[0] not in found and not _circles(view, plan, trail):
            found[plan[0]] = Hint(plan, explain(view, plan))

    for plan in plans:
        offer(plan)
    moves = ranked(view)
    for move in moves:
        if _worth_playing(view, move):
            offer((move,))
    outlook = Outlook.OPEN
    if not found:
        outlook, escape = way_out(view, _GLANCE if view.draws else BUDGET)
        offer(escape)
    if view.draws:
        offer(_fill_and_draw(view))
    elif not found and outlook is Outlook.UNKNOWN and (green := last_green(view)):
        offer(plays_of(green))  # the board suggests it, so a hint must not call it useless
    if found:
        return list(found.values())
    reason = because(Aim.NOWHERE if outlook is Outlook.DEAD_END else Aim.NOWHERE_SEEN)
    return [Hint((move,), reason, useful=False) for move in moves[:1]]


def explain(view: View, plan: Plan) -> Reason:
    """Why the plan's first step is played."""
    first = plan[0]
    if not isinstance(first, Move):
        tempted = any(effect(view, move).progress for move in view.card_moves)
        return because(Aim.DRAW_IS_BEST if tempted else Aim.DRAW_IS_LEFT)
    # What the first move of a pile move does is soon undone.
    if first_gesture(view, plan) == first:
        if direct := gain(view, first):
            return direct
        if first.fills and plan[-1] is DRAW:
            return because(Aim.FILL, column=first.target + 1)
    last = plan[-1]
    *_, before_last = _walk(view, plan[:-1])
    if isinstance(last, Move) and (later := gain(before_last, last)):
        return Reason(_LATER[later.code], later.facts)
    return because(Aim.TIDY if last is DRAW else Aim.BETTER_ORDER)


def gain(view: View, move: Move) -> Reason | None:
    """What the move achieves by itself; None if it only shuffles."""
    return achievement(move, view.columns[move.source][-1].suit, effect(view, move))


def achievement(move: Move, suit: Suit, does: Effect) -> Reason | None:
    if does.finishes:
        return because(Aim.FINISH, suit=suit)
    if does.turns:
        return because(Aim.TURN)
    if does.empties:
        return because(Aim.EMPTY, column=move.source + 1)
    return because(Aim.JOIN, suit=suit) if does.lengthens else None


def _walk(view: View, plan: Plan) -> Iterator[View]:
    """This view, and each one that the plan leads to before it shows a card."""
    yield view
    for play in plan:
        if not isinstance(play, Move) or effect(view, play).turns:
            return
        view = view.after(play)
        yield view


def _circles(view: View, plan: Plan, trail: Set[int]) -> bool:
    views = list(_walk(view, plan))[1:]
    shows_card = len(views) < len(plan)
    return not shows_card and any(fingerprint(later) in trail for later in views)


def _worth_playing(view: View, move: Move) -> bool:
    does = effect(view, move)
    if does.finishes or does.turns or not view.draws:
        return does.progress
    # Every column must be filled before the draw, so a gap is only worth what it can be used for.
    if does.empties and not does.lengthens:
        return any(map(_one_move_from_turning, view.columns, view.movable, view.hidden))
    in_pieces = any(len(pile) > run for pile, run in zip(view.columns, view.movable, strict=True))
    return does.lengthens and (in_pieces or any(view.hidden))


def _one_move_from_turning(pile: Sequence[object], movable: int, hidden: int) -> bool:
    return hidden > 0 and len(pile) == movable


def _fill_and_draw(view: View) -> Plan:
    plan: list[Play] = []
    while not view.can_draw:
        here = view
        fillers = [
            move
            for move in here.card_moves
            if move.fills and move.size < len(here.columns[move.source]) + here.hidden[move.source]
        ]
        # Keep runs whole where one can, and move the highest card: it is the hardest to place.
        move = max(
            fillers,
            key=lambda m: (m.size == here.movable[m.source], here.columns[m.source][-m.size].rank),
        )
        plan.append(move)
        if effect(here, move).turns:
            return tuple(plan)
        view = here.after(move)
    return (*plan, DRAW)
