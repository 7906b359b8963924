"""Suits, ranks and the packs of the three modes."""

from enum import StrEnum
from typing import NamedTuple

ACE = 1
KING = 13
RANK_CODES = "A23456789TJQK"
_RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANK_NAMES = ("Ace", *_RANK_LABELS[1:10], "Jack", "Queen", "King")
_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @property
    def plural(self) -> str:
        return self.name.lower()


class Card(NamedTuple):
    rank: int
    """1 (Ace) to 13 (King)."""
    suit: Suit

    @property
    def label(self) -> str:
        """The rank as a card prints it: A, 2 to 10, J, Q, K."""
        return _RANK_LABELS[self.rank - 1]

    @property
    def code(self) -> str:
        """The card in position notation, face up: `TH`."""
        return RANK_CODES[self.rank - 1] + self.suit

    def __str__(self) -> str:
        return _RANK_LABELS[self.rank - 1] + _SYMBOLS[self.suit]


Pile = tuple[Card, ...]
"""Cards from the deepest to the exposed one."""

CARDS = {card.code: card for card in (Card(r, s) for s in Suit for r in range(ACE, KING + 1))}

# The suits of each mode's eight Ace-to-King blocks. The order is part of every deal number.
BLOCKS = {
    suits: tuple(Suit(letter) for letter in letters)
    for suits, letters in {1: "SSSSSSSS", 2: "SSHHSSHH", 4: "CSHDCSHD"}.items()
}
MODES = tuple(BLOCKS)


def rank_name(rank: int) -> str:
    """The rank as it is said: Ace, 2 to 10, Jack, Queen, King."""
    return _RANK_NAMES[rank - 1]


def mode_name(suits: int) -> str:
    return "1 suit" if suits == 1 else f"{suits} suits"


def run_length(pile: Pile) -> int:
    """How many cards at the exposed end descend in one suit, and so move together."""
    if not pile:
        return 0
    rank, suit = pile[-1]
    wanted = rank
    for card in reversed(pile):
        if card != (wanted, suit):
            break
        wanted += 1
    return wanted - rank
