"""What the picture marks, in words: what has just changed, and what is suggested."""

from collections.abc import Callable, Iterator

from engine.cards import Card, Pile
from engine.moves import Move, Play, Step
from engine.view import View
from render.language import Phrase
from render.naming import listed, suit_name
from render.scene import Scene

Namer = Callable[[Pile], str]

_ENDINGS = {
    "won": Phrase("You won!"),
    "lost": Phrase("No moves left."),
    "dead_end": Phrase("Dead end: no move leads anywhere."),
}
_MOVED = Phrase("Last move: {cards}, from column {source} to {target}.")
_DREW = Phrase("Last move: draw.")
_DRAWN = Phrase("Drawn, from left to right: {cards}.")
_FINISHED = Phrase("Run finished: {suits}.")
_TURNED = Phrase("Turned up: {cards}.")
_PLACED = Phrase("{card} in column {column}")
_UNMOVED = Phrase("Undone: {cards}, back from column {target} to {source}.")
_UNDRAWN = Phrase("Undone: a draw. Its ten cards are back in the stock.")
_HINT = Phrase("Hint: {card} from column {source} to {target}.")
_HINT_DRAW = Phrase("Hint: draw.")
_SELECTED = Phrase("Column {column} is selected; it fits on {targets}.")
_SELECTED_IN_VAIN = Phrase("Column {column} is selected; it fits nowhere.")
# Translators: {buttons} lists the labels of the green buttons, such as J♠→Q♥.
_GREEN = Phrase("Suggested (green): {buttons}.")
_BLUE = Phrase("Suggested (blue): {buttons}.")


def changes(scene: Scene, name: Namer) -> Iterator[str]:
    """A sentence for each mark, the newest first. `name` words some cards."""
    if scene.ending:
        yield _ENDINGS[scene.ending]()
    if scene.selected is not None:
        targets = listed(column + 1 for column in sorted(scene.targets))
        phrase = _SELECTED if targets else _SELECTED_IN_VAIN
        yield phrase(column=scene.selected + 1, targets=targets)
    if scene.hint:
        yield _hint(scene.view, scene.hint, name)
    if scene.undone:
        yield _undone(scene.view, scene.undone.play, name)
    elif scene.last:
        yield from _last(scene.view, scene.last, name)


def coloured_buttons(scene: Scene, quote: Callable[[str], str]) -> Iterator[str]:
    """A screen reader does not say a button's colour."""
    for phrase, labels in ((_BLUE, scene.blue), (_GREEN, scene.green)):
        if labels:
            yield phrase(buttons=listed(map(quote, labels)))


def _last(view: View, step: Step, name: Namer) -> Iterator[str]:
    play, finished = step.play, dict(step.finished)
    if isinstance(play, Move):
        cards = view.columns[play.target][-play.size :]
        if play.target in finished:  # they ended the run, and left with it
            cards = tuple(Card(rank, finished[play.target]) for rank in range(play.size, 0, -1))
        yield _MOVED(cards=name(cards), source=play.source + 1, target=play.target + 1)
    else:
        yield _DREW()
        if not finished:
            yield _DRAWN(cards=listed(name(pile[-1:]) for pile in view.columns))
    if turned := [column for column in step.turned if view.columns[column]]:
        places = (_PLACED(card=name(view.columns[c][-1:]), column=c + 1) for c in turned)
        yield _TURNED(cards=listed(places))
    if finished:
        yield _FINISHED(suits=listed(suit_name(suit) for _, suit in step.finished))


def _undone(view: View, play: Play, name: Namer) -> str:
    if not isinstance(play, Move):
        return _UNDRAWN()
    cards = view.columns[play.source][-play.size :]
    return _UNMOVED(cards=name(cards), source=play.source + 1, target=play.target + 1)


def _hint(view: View, play: Play, name: Namer) -> str:
    if not isinstance(play, Move):
        return _HINT_DRAW()
    head = view.columns[play.source][-play.size]
    return _HINT(card=name((head,)), source=play.source + 1, target=play.target + 1)
