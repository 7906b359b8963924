"""
Hints: the solver's plans where there are any, else the quick ranking. Visible cards only.

Following them cannot go in circles. A plan is played to its end, and either it shows a card,
which no move takes back, or it keeps off the trail of positions that hints have led through.
"""

import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence, Set
from typing import NamedTuple

from engine.moves import DRAW, Move, Play
from engine.outlook import BUDGET, Outlook, way_out
from engine.ranking import effect, ranked
from engine.round import Round
from engine.view import View

Plan = tuple[Play, ...]
Planner = Callable[[View], Awaitable[Sequence[Plan]]]

# With a draw in hand, a long search for a way to turn a card is not worth its time.
_GLANCE = 300
_DOES = {"finish": "finishes", "turn": "turns", "empty": "empties", "join": "joins"}


class Hint(NamedTuple):
    plan: Plan
    """Its first step is the move to show."""
    reason: str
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
    if found:
        return list(found.values())
    reason = "leads nowhere" if outlook is Outlook.DEAD_END else "leads nowhere that can be seen"
    return [Hint((move,), reason, useful=False) for move in moves[:1]]


def explain(view: View, plan: Plan) -> str:
    """Why the plan's first step is played, in a few words."""
    first = plan[0]
    if not isinstance(first, Move):
        if any(effect(view, move).progress for move in view.card_moves):
            return "no move is worth more than a draw"
        return "nothing useful is left: draw"
    if direct := gain(view, first):
        return direct
    if first.fills and plan[-1] is DRAW:
        return f"fills column {first.target + 1}, so that you can draw"
    last = plan[-1]
    *_, before_last = _walk(view, plan[:-1])
    if isinstance(last, Move) and (later := _gain(before_last, last)):
        return f"prepares to {later[0]} {later[1]}"
    return "tidies up before the draw" if last is DRAW else "puts the cards in better order"


def gain(view: View, move: Move) -> str:
    """What the move achieves by itself, such as "turns a card"; empty if it only shuffles."""
    achieved = _gain(view, move)
    return f"{_DOES[achieved[0]]} {achieved[1]}" if achieved else ""


async def autoplay(game: Round, planner: Planner) -> Round:
    """The round after pressing Auto for as long as it has a useful move."""
    trail: set[int] = set()
    while game.legal_moves:
        hint = hints(game.view, await planner(game.view), trail)[0]
        if not hint.useful:
            break
        for play in hint.plan:
            trail.add(fingerprint(game.view))
            game = game.apply(play)
    return game


async def hint_after(game: Round, planner: Planner, memory: int = 30) -> Hint | None:
    """
    The hint for a round whose plan was not kept, as Auto would have come to it.

    It plans again from the last card shown, at most `memory` steps back, so that a caller who
    plays each hint and asks again is led through whole plans.
    """
    since: list[tuple[View, Play]] = []
    earlier = game
    while earlier.history and not earlier.history[-1].showed_card and len(since) < memory:
        play = earlier.history[-1].play
        earlier = Round(earlier.position.revert(earlier.history[-1]), 0, earlier.history[:-1])
        since.insert(0, (earlier.view, play))
    if not game.legal_moves:
        return None
    plan: Plan = ()
    trail: set[int] = set()
    for view, play in since:
        plan = plan or hints(view, await planner(view), trail)[0].plan
        plan = plan[1:] if plan[0] == play else ()
        trail.add(fingerprint(view))
    if plan:
        return Hint(plan, explain(game.view, plan))
    return hints(game.view, await planner(game.view), trail)[0]


def _gain(view: View, move: Move) -> tuple[str, str] | None:
    """What the move achieves by itself, as a verb and its object."""
    does = effect(view, move)
    suit = view.columns[move.source][-1].suit.plural
    if does.finishes:
        return "finish", f"a run of {suit}"
    if does.turns:
        return "turn", "a card"
    if does.empties:
        return "empty", f"column {move.source + 1}"
    return ("join", f"the {suit}") if does.lengthens else None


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
