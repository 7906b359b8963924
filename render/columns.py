"""One column of the table, put together from card sprites."""

from functools import lru_cache

from PIL import Image

from engine.cards import Pile, run_length
from render import cards
from render.brush import wrapped
from render.cards import HEIGHT, PITCH, SLIVER, Tone
from render.folding import DOWN_STRIP, fold

Mark = tuple[Tone, int]
"""A tone, and how many cards at the column's end take it."""

UNMARKED: Mark = (Tone.PLAIN, 0)
_KEPT_HEIGHT = 640


def column_image(pile: Pile, hidden: int, mark: Mark, room: int) -> Image.Image:
    """The result may be shared: do not draw on it."""
    return (_kept if room <= _KEPT_HEIGHT else _joined)(pile, hidden, mark, room)


def _joined(pile: Pile, hidden: int, mark: Mark, room: int) -> Image.Image:
    return wrapped(b"".join(_sprites(pile, hidden, mark, room)), PITCH)


# A move leaves most columns as they were. Whole images are kept for the last twenty tables, and
# lists of sprites, which are tiny, for the last hundred.
_kept = lru_cache(maxsize=256)(_joined)


@lru_cache(maxsize=1024)
def _sprites(pile: Pile, hidden: int, mark: Mark, room: int) -> tuple[bytes | memoryview, ...]:
    marked_tone, marked = mark
    if hidden and not pile:  # its last card is turning, and is not to be shown
        behinds = [None, *[Tone.DOWN] * (hidden - 1)]
        strips = [DOWN_STRIP] * (hidden - 1) + [HEIGHT]
        pairs = zip(behinds, strips, strict=True)
        return tuple(cards.cap(Tone.DOWN, behind) + cards.back(strip) for behind, strip in pairs)
    if not pile:
        return (cards.gap(marked_tone is Tone.TARGET),)
    first_marked, first_movable = max(0, len(pile) - marked), len(pile) - run_length(pile)
    down, strips = fold(pile, hidden, room, keep=first_marked)
    sprites: list[bytes | memoryview] = []
    behind = None
    for _ in range(hidden):
        sprites += cards.cap(Tone.DOWN, behind), cards.back(down)
        behind = Tone.DOWN
    for index, (card, strip) in enumerate(zip(pile, strips, strict=True)):
        tone = Tone.PLAIN if index >= first_movable else Tone.STUCK
        if index >= first_marked:
            tone = marked_tone
        if strip == SLIVER:
            sprites.append(cards.sliver(card.suit, tone, behind))
        else:
            sprites += cards.cap(tone, behind), cards.body(card, tone, strip)
        behind = tone
    return tuple(sprites)
