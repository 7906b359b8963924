"""Between the engine's objects and the kernels' numbers."""

from engine.cards import ACE, BLOCKS, KING, Card, Suit
from engine.moves import DRAW, Move, Play
from engine.position import Position
from engine.view import COLUMNS, View
from solver.compiled.columns import UNKNOWN
from solver.compiled.compiling import Record
from solver.compiled.rules import DRAW_CODE

_SUITS = {suit: index for index, suit in enumerate(Suit)}


def card_code(card: Card) -> int:
    return _SUITS[card.suit] << 4 | card.rank


def write_view(view: View, layout: Record) -> None:
    unseen = [0] * 64
    for suit, index in _SUITS.items():
        runs = BLOCKS[view.suits].count(suit) - view.finished.count(suit)
        unseen[16 * index + ACE : 16 * index + KING + 1] = [runs] * KING
    for place, (hidden, pile) in enumerate(zip(view.hidden, view.columns, strict=True)):
        cards = [UNKNOWN] * hidden + [card_code(card) for card in pile]
        layout["cards"][place, : len(cards)] = cards
        layout["sizes"][place] = len(cards)
        for card in cards[hidden:]:
            unseen[card] -= 1
    layout["unseen"] = unseen
    layout["hidden"] = view.hidden
    layout["draws"] = view.draws


def write_position(position: Position, layout: Record) -> None:
    write_view(position.view, layout)
    for place, pile in enumerate(position.down):
        layout["cards"][place, : len(pile)] = [card_code(card) for card in pile]
    for row in range(position.view.draws):
        cards = position.stock[row * COLUMNS : (row + 1) * COLUMNS]
        layout["stock"][position.view.draws - row] = [card_code(card) for card in cards]


def read_play(code: int) -> Play:
    """The play, without `fills`: replaying it through the engine supplies that."""
    return DRAW if code == DRAW_CODE else Move(code >> 4 & 15, code & 15, code >> 8)


def read_line(trail: Record, node: Record) -> tuple[Play, ...]:
    """The plays that lead from the starting position to a node."""
    plays = []
    for _ in range(node["depth"]):
        plays.append(read_play(int(node["play"])))
        node = trail[node["parent"]]
    return tuple(reversed(plays))
