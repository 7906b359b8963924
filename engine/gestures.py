"""
A plan as a person plays it: in gestures, of which a pile move is one, and by the shortest way.

A gesture changes what one card lies on. So a table is at least as many gestures from a plan's end
as the end has *links*, a card and what it lies on, that the table lacks.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import accumulate, chain, count, pairwise
from typing import NamedTuple, overload

from engine.cards import KING, Card
from engine.moves import DRAW, Draw, Move, Play
from engine.piles import PileMove, distinct_pile_moves, pile_moves
from engine.view import View

Gesture = Move | PileMove | Draw

BUDGET = 30
"""How many tables off a plan's own route the search for a shorter way may go on from."""


def gestures(view: View, plan: Sequence[Play]) -> Iterator[tuple[View, Gesture]]:
    """Each gesture, with the view before it. Only a plan's last play may show a card."""
    done = 0
    while done < len(plan):
        gesture = first_gesture(view, plan[done:])
        yield view, gesture
        done += len(plays_of(gesture))
        view = after(view, gesture)


def first_gesture(view: View, plan: Sequence[Play]) -> Gesture:
    piles = pile_moves(view) if plan[1:] else ()
    starting = (pile for pile in piles if pile.moves == tuple(plan[: len(pile.moves)]))
    return max(starting, key=lambda pile: len(pile.moves), default=plan[0])


def legal_gestures(view: View) -> list[Gesture]:
    return [*view.legal_moves, *pile_moves(view)]


def to_first_gap(view: View, among: Iterable[Gesture]) -> list[Move | PileMove]:
    """Those that move cards, less any to another empty column: they are all alike."""
    others = view.empty_columns[1:]
    return [one for one in among if not isinstance(one, Draw) and one.target not in others]


@overload
def plays_of(gesture: Move | PileMove) -> tuple[Move, ...]: ...
@overload
def plays_of(gesture: Gesture) -> tuple[Play, ...]: ...
def plays_of(gesture: Gesture) -> tuple[Play, ...]:
    return gesture.moves if isinstance(gesture, PileMove) else (gesture,)


def as_one(gesture: Gesture) -> Play:
    """For words and pictures. A pile move becomes a move that no rule allows."""
    return Move(*gesture[:3]) if isinstance(gesture, PileMove) else gesture


def after(view: View, gesture: Gesture) -> View:
    """The cards of a draw are not known, so it changes nothing."""
    play = as_one(gesture)
    return view.after(play) if isinstance(play, Move) else view


def end_of(view: View, plan: Iterable[Gesture]) -> View:
    """The table as the plan leaves it, before any new card is seen."""
    for gesture in plan:
        view = after(view, gesture)
    return view


class _Way(NamedTuple):
    """Some moves from the start of a plan."""

    effort: int
    """Gestures and moves together: the first tire a player, and the second cost points."""
    moves: tuple[Move, ...]
    before: View
    last: Move | None = None
    """Most ways are never looked at again, so the last gesture is not made until one is."""


def shortest_way(view: View, plan: Sequence[Play]) -> tuple[Play, ...]:
    """
    The shortest plan that the budget finds to the same end, with no more moves than this one.

    The end may have its empty columns, and what was put in them, in other places.
    """
    moves = tuple(play for play in plan if isinstance(play, Move))
    views = list(accumulate(moves, View.after, initial=view))
    route = {_fingerprint(_links(one)): place for place, one in enumerate(views)}
    tables = {one.arrangement for one in views}
    end, wanted = views[-1].arrangement, _links(views[-1])
    best, budget, order = _Way(2 * len(moves) + 1, moves, view), BUDGET, count()
    efforts: dict[object, int] = {}
    # Tables on the plan's own route come first, so that its end is reached whatever the budget.
    queue = [(False, 0, 0, 0, _Way(0, (), view))]
    while queue and (budget > 0 or not queue[0][0]):
        way = heapq.heappop(queue)[-1]
        here = way.before.after(way.last) if way.last else way.before
        table = here.arrangement
        if way.effort >= min(best.effort, efforts.get(table, best.effort)):
            continue
        efforts[table] = way.effort
        if table == end:
            best = way
        elif table in tables or (budget > 0 and not here.turning):
            budget -= table not in tables
            for least, fingerprint, longer in _onward(here, way, wanted, best.effort):
                place = route.get(fingerprint)
                if len(longer.moves) <= len(moves):
                    rank = (True, least, -longer.effort) if place is None else (False, place, least)
                    heapq.heappush(queue, (*rank, next(order), longer))
    return (*best.moves, DRAW) if DRAW in plan else best.moves


_Link = tuple[Card | int, Card]


def _onward(
    view: View, way: _Way, wanted: Counter[_Link], to_beat: int
) -> Iterator[tuple[int, int, _Way]]:
    """Each way that is a gesture longer, after its least effort to the end and its fingerprint."""
    links = _links(view)
    lacking, fingerprint = (wanted - links).total(), _fingerprint(links)
    for play in to_first_gap(view, [*view.card_moves, *distinct_pile_moves(view)]):
        source, target, size = play[:3]
        moves = plays_of(play)
        effort, card = way.effort + 1 + len(moves), view.columns[source][-size]
        old = (_under(view, source, len(view.columns[source]) - size), card)
        new = (_under(view, target, len(view.columns[target])), card)
        further = shift = 0
        if card.rank != KING and old != new:
            further = (links[old] <= wanted[old]) - (links[new] < wanted[new])
            shift = _key(new) - _key(old)
        if (least := effort + 2 * (lacking + further)) < to_beat:
            longer = _Way(effort, way.moves + moves, view, Move(source, target, size))
            yield least, fingerprint + shift, longer


def _under(view: View, column: int, place: int) -> Card | int:
    """A card or, for the first face-up one, how many lie face down."""
    return view.columns[column][place - 1] if place else view.hidden[column]


def _links(view: View) -> Counter[_Link]:
    """A finished run keeps its links. So that finishing one changes no others, Kings have none."""
    runs = ([Card(rank, suit) for rank in range(KING, 0, -1)] for suit in view.finished)
    firsts = ((n, pile[0]) for n, pile in zip(view.hidden, view.columns, strict=True) if pile)
    links = chain[_Link](firsts, *map(pairwise, (*view.columns, *runs)))
    return Counter(link for link in links if link[1].rank != KING)


def _fingerprint(links: Counter[_Link]) -> int:
    return sum(map(_key, links.elements()))


@cache
def _key(link: _Link) -> int:
    """Sums of `hash` often collide, and differently in each process."""
    return int.from_bytes(blake2b(repr(link).encode(), digest_size=8).digest())
