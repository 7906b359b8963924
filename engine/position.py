"""All the cards, hidden ones too: how a step changes them, and their one-line notation."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

from engine.cards import ACE, BLOCKS, CARDS, KING, MODES, Card, Pile, Suit, mode_name, run_length
from engine.errors import UnreadableError
from engine.moves import Move, Play, Step
from engine.refusals import check
from engine.view import COLUMNS, View

FULL_STOCK = 50
_FACE_DOWN = {code.lower(): card for code, card in CARDS.items()}
_EITHER_WAY = CARDS | _FACE_DOWN
_UP_CODE = {card: code for code, card in CARDS.items()}
_DOWN_CODE = {card: code for code, card in _FACE_DOWN.items()}


@dataclass(frozen=True)
class Position:
    """Holds hidden cards, so it never goes to a player: show its `view`."""

    down: tuple[Pile, ...]
    up: tuple[Pile, ...]
    stock: Pile
    """In the order it is drawn, column 1 first."""
    suits: int
    finished: tuple[Suit, ...] = ()

    @cached_property
    def view(self) -> View:
        hidden = tuple(map(len, self.down))
        return View(self.up, hidden, len(self.stock) // COLUMNS, self.suits, self.finished)

    def apply(self, play: Play) -> tuple["Position", Step]:
        """Play a move or a draw, or raise `IllegalError` with the reason."""
        check(self.view, play)
        down, up, stock = list(self.down), list(self.up), self.stock
        touched: tuple[int, ...]
        if isinstance(play, Move):
            play = play._replace(fills=not up[play.target])
            up[play.target] += up[play.source][-play.size :]
            up[play.source] = up[play.source][: -play.size]
            touched = (play.source, play.target)
        else:
            up = [(*pile, card) for pile, card in zip(up, stock, strict=False)]
            stock = stock[COLUMNS:]
            touched = tuple(range(COLUMNS))

        finished, turned = [], []
        for column in touched:
            while run_length(up[column]) == KING:
                finished.append((column, up[column][-1].suit))
                up[column] = up[column][:-KING]
            if down[column] and not up[column]:
                down[column], up[column] = down[column][:-1], down[column][-1:]
                turned.append(column)
        gone = tuple(sorted((*self.finished, *(suit for _, suit in finished))))
        step = Step(play, tuple(finished), tuple(turned))
        return Position(tuple(down), tuple(up), stock, self.suits, gone), step

    def revert(self, step: Step) -> "Position":
        """The position before `step`, which must be the one that led here."""
        down, up, stock, gone = list(self.down), list(self.up), self.stock, list(self.finished)
        for column in step.turned:
            down[column], up[column] = down[column] + up[column], ()
        for column, suit in reversed(step.finished):
            up[column] += tuple(Card(rank, suit) for rank in range(KING, 0, -1))
            gone.remove(suit)
        if isinstance(move := step.play, Move):
            up[move.source] += up[move.target][-move.size :]
            up[move.target] = up[move.target][: -move.size]
        else:
            stock = (*(pile[-1] for pile in up), *stock)
            up = [pile[:-1] for pile in up]
        return Position(tuple(down), tuple(up), stock, self.suits, tuple(gone))

    def __str__(self) -> str:
        return f"{' / '.join(map(_written, self.down, self.up))} | {_written(self.stock, ())}"

    @classmethod
    def parse(cls, text: str, suits: int | None = None) -> Self:
        """Read the notation. With no `suits`, the mode is the smallest that fits the cards."""
        table, bar, stock_text = text.partition("|")
        if not bar:
            raise UnreadableError("A position needs ' | ' and the stock after its columns.")
        texts = table.split("/")
        if len(texts) != COLUMNS:
            raise UnreadableError(f"A position has 10 columns, and this one has {len(texts)}.")
        down, up = zip(*map(_read_column, texts, range(1, COLUMNS + 1)), strict=True)
        stock = _read_cards(_words(stock_text))
        if len(stock) % COLUMNS or len(stock) > FULL_STOCK:
            raise UnreadableError(
                f"The stock holds up to five draws of ten cards, and this one has {len(stock)}."
            )
        return cls(down, up, stock, *_find_mode(Counter(chain(*down, *up, stock)), suits))


def _written(down: Pile, up: Pile) -> str:
    return " ".join([*map(_DOWN_CODE.__getitem__, down), *map(_UP_CODE.__getitem__, up)]) or "-"


def _words(text: str) -> list[str]:
    words = text.split()
    return [] if words == ["-"] else words


def _read_cards(words: list[str]) -> Pile:
    try:
        return tuple(map(_EITHER_WAY.__getitem__, words))
    except KeyError as error:
        raise UnreadableError(
            f"{error.args[0][:12]!r} is not a card: write TH face up, or th face down."
        ) from None


def _read_column(text: str, number: int) -> tuple[Pile, Pile]:
    words = _words(text)
    cards = _read_cards(words)
    hidden = sum(map(str.islower, words))
    if words and (hidden == len(words) or any(map(str.islower, words[hidden:]))):
        raise UnreadableError(f"Column {number} must have its face-down cards under face-up ones.")
    if run_length(cards[hidden:]) == KING:
        raise UnreadableError(f"Column {number} ends in a finished run, which leaves the table.")
    return cards[:hidden], cards[hidden:]


def _find_mode(counts: Counter[Card], suits: int | None) -> tuple[int, tuple[Suit, ...]]:
    """The mode whose pack these cards come from, and the runs that are missing from it."""
    left = {suit: counts[Card(ACE, suit)] for suit in Suit}
    whole = len(counts) == KING * sum(map(bool, left.values()))
    if whole and all(count == left[suit] for (_, suit), count in counts.items()):
        for mode in MODES:
            missing = {suit: BLOCKS[mode].count(suit) - left[suit] for suit in sorted(left)}
            if suits in (None, mode) and min(missing.values()) >= 0:
                return mode, tuple(suit for suit, runs in missing.items() for _ in range(runs))
    pack = f"the pack for {mode_name(suits)}" if suits else "a Spider pack"
    raise UnreadableError(f"These {counts.total()} cards are not {pack}, less whole runs.")
