"""The table as a PNG."""

from functools import lru_cache

from PIL import Image

from engine.cards import CARDS, Pile
from engine.deals import deal
from engine.moves import DRAW, Move
from engine.view import View
from render import cards, endings, folding, rail
from render.arrow import draw_arrow
from render.brush import sheet
from render.cards import CAP, PITCH, Tone
from render.inks import Ink
from render.png import encode
from render.rail import MARGIN, RAIL, TABLE_TOP, WIDTH
from render.scene import DEFAULT_LOOK, Look, Scene

HEIGHT = 800
"""Of nearly every picture."""
_GROWTH = 240
"""A picture grows in large steps, so the buttons under it seldom move."""


def picture(scene: Scene, look: Look = DEFAULT_LOOK) -> bytes:
    return encode(draw(scene), look)


def warm(look: Look = DEFAULT_LOOK) -> None:
    """Make the common sprites now, so that no player's tap waits for them."""
    for card in CARDS.values():
        for tone in (Tone.PLAIN, Tone.STUCK, Tone.MOVED, Tone.TURNED):
            cards.body(card, tone)
    picture(Scene(deal(1, 4).view), look)


def draw(scene: Scene) -> Image.Image:
    """The picture in inks."""
    view = scene.view
    height = _height(view)
    room = height - TABLE_TOP - MARGIN
    image = _table(height + endings.BANNER * (scene.ending in ("lost", "dead_end"))).copy()
    fresh = tuple(suit for _, suit in scene.last.finished) if scene.last else ()
    image.paste(rail.stock(view.draws, scene.hint is DRAW), (0, 0))
    image.paste(rail.finished_runs(view.finished, fresh), rail.RUNS_CORNER)
    rail.draw_counters(image, scene.score, scene.moves, scene.seconds)
    if scene.ending == "won":
        image.paste(endings.celebration(view.finished, HEIGHT - RAIL), (0, RAIL))
        return image
    marks = _marks(scene)
    bottoms = []
    for column, pile in enumerate(view.columns):
        tone, count = marks.get(column, (Tone.PLAIN, 0))
        pixels = _column(pile, view.hidden[column], view.movable[column], tone, count, room)
        x, rows = MARGIN + column * PITCH, len(pixels) // PITCH
        image.paste(Image.frombytes("L", (PITCH, rows), pixels), (x, TABLE_TOP))
        bottoms.append(TABLE_TOP + rows)
        if tone in (Tone.LIT, Tone.TARGET):
            badge = Ink.MOVED if tone is Tone.LIT else Ink.TARGET
            image.paste(rail.column_number(column, badge), (x, RAIL))
    if isinstance(hint := scene.hint, Move):
        start, end = ((MARGIN + (c + 0.5) * PITCH, bottoms[c] - 40) for c in hint[:2])
        draw_arrow(image, start, end)
    if scene.ending:
        image.paste(endings.banner(scene.ending), (0, height))
    return image


def _height(view: View) -> int:
    room = HEIGHT - TABLE_TOP - MARGIN
    needed = room
    for pile, hidden in zip(view.columns, view.hidden, strict=True):
        if folding.open_height(pile, hidden) > needed:
            needed = max(needed, folding.least_height(pile, hidden))
    return HEIGHT - (room - needed) // _GROWTH * _GROWTH


def _marks(scene: Scene) -> dict[int, tuple[Tone, int]]:
    marks = {}
    if last := scene.last:
        if isinstance(last.play, Move):
            marks[last.play.target] = (Tone.MOVED, last.play.size)
        else:
            marks = dict.fromkeys(range(10), (Tone.MOVED, 1))
        for column, _ in last.finished:
            marks.pop(column, None)
        marks |= dict.fromkeys(last.turned, (Tone.TURNED, 1))
    if isinstance(hint := scene.hint, Move):
        marks = {hint.source: (Tone.LIT, hint.size), hint.target: (Tone.TARGET, 1)}
    if scene.selected is not None:
        marks = dict.fromkeys(scene.targets, (Tone.TARGET, 1))
        marks[scene.selected] = (Tone.LIT, scene.view.movable[scene.selected])
    return marks


def _column(pile: Pile, hidden: int, movable: int, mark: Tone, marked: int, room: int) -> bytes:
    if not pile:
        return cards.gap(mark is Tone.TARGET)
    down, strips = folding.fold(pile, hidden, room, len(pile) - marked)
    tones = [Tone.STUCK] * (len(pile) - movable) + [Tone.PLAIN] * movable
    tones[len(pile) - marked :] = [mark] * marked
    parts, behind = [], None
    for _ in range(hidden):
        parts += cards.cap(Tone.DOWN, behind), cards.back_body()[: (down - CAP) * PITCH]
        behind = Tone.DOWN
    for card, tone, strip in zip(pile, tones, strips, strict=False):
        parts += cards.cap(tone, behind), cards.body(card, tone)[: (strip - CAP) * PITCH]
        behind = tone
    return b"".join(parts)


@lru_cache(maxsize=2)
def _table(height: int) -> Image.Image:
    image = sheet(WIDTH, height, Ink.FELT)
    rail.draw_fixtures(image)
    return image
