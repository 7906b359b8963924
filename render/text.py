"""The visible position in words: a board for a message, and a picture's alt text."""

from functools import lru_cache

from engine.cards import CARDS, Pile
from engine.view import RUNS_TO_WIN, View
from render.changes import Namer, changes, coloured_buttons
from render.language import Phrase, Plural, Sense, spoken
from render.naming import MOVES, listed, pile_name, suit_name
from render.scene import Scene, clock

ALT_TEXT_LIMIT = 1024

_SHORT = {card: str(card) for card in CARDS.values()}

_TABLE = Phrase("Spider table.")
_COUNTERS = Plural(
    "Score {score}, {n} move, time {time}.", "Score {score}, {n} moves, time {time}."
)
_DRAWS = Plural("{n} draw left.", "{n} draws left.")
_RUNS = Phrase("{done} of {runs} runs done.")
_RUNS_BY_SUIT = Phrase("{done} of {runs} runs done ({suits}).")
_OF_A_SUIT = Phrase("{suit}: {count}")
_DOWN = Plural("{n} down", "{n} down")
_EMPTY = Sense("a column", "empty")
_SELECTED = Sense("after a column", "(selected)")
_FITS = Sense("after a column that can take the selected cards", "(fits)")
_COLUMN = Phrase("Column {column}: {cards}.")
_COVERED_COLUMN = Plural(
    "Column {column}: {n} face down, {cards}.", "Column {column}: {n} face down, {cards}."
)


def text_board(scene: Scene) -> str:
    """A line a column, since ten columns side by side fit neither a phone nor a screen reader."""
    view, targets = scene.view, scene.targets
    # Code spans keep Discord from turning the suits into emoji, which vanish on a dark theme.
    lines = list(changes(scene, lambda pile: _quoted(symbols(pile))))
    lines = [" ".join(lines)] if lines else []
    if not scene.bare:
        lines += counters(scene), supplies(view)
    for column, pile in enumerate(view.columns if any(view.columns) else ()):
        stuck = len(pile) - view.movable[column]
        parts = [_DOWN(view.hidden[column])] if view.hidden[column] else []
        if stuck:
            parts.append(_quoted(symbols(pile[:stuck])))
        if pile:
            parts.append(f"**{_quoted(symbols(pile[stuck:]))}**")
        line = f"**{column + 1}:** {listed(parts) or _EMPTY()}"
        if column == scene.selected or column in targets:
            line += f" {_FITS() if column in targets else _SELECTED()}"
        lines.append(line)
    return "\n".join((*lines, *coloured_buttons(scene, _quoted)))


def alt_text(scene: Scene) -> str:
    """Cards are named in words where that fits. The columns are the last thing to give way."""
    news = list(changes(scene, pile_name)) or [_TABLE()]
    rest = list(coloured_buttons(scene, str))
    if not scene.bare:
        rest += supplies(scene.view), counters(scene)
    if scene.ending == "won":
        return fitted(" ".join((*news, *rest)))
    text = " ".join((*news, *rest, _columns(scene.view, pile_name)))
    if len(text) <= ALT_TEXT_LIMIT:
        return text
    columns, said = _columns(scene.view, symbols), [*news, *rest]
    while said and len(" ".join((*said, columns))) > ALT_TEXT_LIMIT:
        said.pop()
    return fitted(" ".join((*said, columns)))


def fitted(text: str, limit: int = ALT_TEXT_LIMIT) -> str:
    """Discord refuses a whole message for one part that is too long."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def counters(scene: Scene) -> str:
    if scene.seconds is None:
        return f"({MOVES(scene.moves)})"
    return _COUNTERS(scene.moves, score=scene.score, time=clock(scene.seconds))


def supplies(view: View) -> str:
    """The draws left and the runs finished."""
    done = view.finished
    by_suit = listed(
        _OF_A_SUIT(suit=suit_name(s), count=done.count(s)) for s in dict.fromkeys(done)
    )
    runs = _RUNS_BY_SUIT if view.suits > 1 and 0 < len(done) < RUNS_TO_WIN else _RUNS
    return f"{_DRAWS(view.draws)} {runs(done=len(done), runs=RUNS_TO_WIN, suits=by_suit)}"


def symbols(pile: Pile) -> str:
    """The cards as their faces show them, which is the same in every language."""
    return " ".join(map(_SHORT.__getitem__, pile))


def _quoted(text: str) -> str:
    return f"`{text}`" if text else ""


def _columns(view: View, name: Namer) -> str:
    language = spoken()
    columns = enumerate(zip(view.hidden, view.columns, strict=True), 1)
    return " ".join([_column(number, *column, name, language) for number, column in columns])


@lru_cache(maxsize=1024)
def _column(number: int, hidden: int, pile: Pile, name: Namer, language: object) -> str:
    if hidden and pile:
        return _COVERED_COLUMN(hidden, column=number, cards=name(pile))
    return _COLUMN(column=number, cards=_DOWN(hidden) if hidden else name(pile) or _EMPTY())
