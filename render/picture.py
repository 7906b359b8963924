"""The table as a PNG."""

from collections.abc import Mapping
from functools import cache

from PIL import Image

from engine.cards import CARDS
from engine.deals import deal
from engine.moves import DRAW, Move
from engine.view import COLUMNS, View
from render import cards, endings, folding, rail
from render.arrow import draw_arrow
from render.cards import MIDDLE, PITCH, Tone
from render.columns import UNMARKED, Mark, column_image
from render.inks import Ink
from render.language import spoken
from render.outlines import Point
from render.png import Canvas
from render.rail import MARGIN, RAIL, TABLE_TOP, WIDTH
from render.scene import DEFAULT_LOOK, Look, Scene

HEIGHT = 800
"""Of nearly every picture."""
_GROWTH = 240
"""A picture grows in large steps, so the buttons under it seldom move."""
ROOM = HEIGHT - TABLE_TOP - MARGIN
_BADGES = {Tone.LIT: Ink.MOVED, Tone.TARGET: Ink.TARGET}


def picture(scene: Scene, look: Look = DEFAULT_LOOK) -> bytes:
    return table_canvas(scene).png(look)


def table_canvas(scene: Scene) -> Canvas:
    extra = growth(scene.view)
    over = scene.ending if scene.ending != "won" else None
    canvas = _top(spoken()).extended(HEIGHT + extra + (endings.BANNER if over else 0))
    rail.draw_state(canvas.image, scene)
    if scene.ending == "won":
        endings.draw_celebration(canvas.image, scene.view.finished, RAIL, HEIGHT)
    else:
        draw_columns(canvas.image, scene, marks_of(scene), ROOM + extra)
    if over:
        canvas.image.paste(endings.banner(over, spoken()), (0, HEIGHT + extra))
    return canvas


def warm(look: Look = DEFAULT_LOOK) -> None:
    """Make the common sprites, which all looks share, so that no player's tap waits for them."""
    for card in CARDS.values():
        for tone in (Tone.PLAIN, Tone.STUCK, Tone.MOVED, Tone.TURNED):
            cards.body(card, tone, folding.STRIP)
    picture(Scene(deal(1, 4).view), look)


def draw_columns(image: Image.Image, scene: Scene, marks: Mapping[int, Mark], room: int) -> None:
    feet: list[Point] = []
    for column, (pile, hidden) in enumerate(
        zip(scene.view.columns, scene.view.hidden, strict=True)
    ):
        mark = marks.get(column, UNMARKED)
        sprite = column_image(pile, hidden, mark, room)
        x, foot = MARGIN + column * PITCH, TABLE_TOP + sprite.height
        image.paste(sprite, (x, TABLE_TOP, x + PITCH, foot))
        feet.append((x + MIDDLE, foot))
        if mark[0] in _BADGES:
            image.paste(rail.column_number(column, _BADGES[mark[0]]), (x, RAIL))
    if isinstance(scene.hint, Move):
        source, target = scene.hint.source, scene.hint.target
        step = 1 if source < target else -1
        draw_arrow(image, [feet[column] for column in range(source, target + step, step)])


def growth(view: View) -> int:
    """The height to add for the tallest column. Marks play no part, so a hint never adds any."""
    needed = ROOM
    for pile, hidden in zip(view.columns, view.hidden, strict=True):
        if folding.open_height(pile, hidden) > needed:
            needed = max(needed, folding.least_height(pile, hidden))
    return -((ROOM - needed) // _GROWTH) * _GROWTH


def marks_of(scene: Scene) -> dict[int, Mark]:
    """One story at a time: a selection, or else a hinted move, or else the last step or undo."""
    marks: dict[int, Mark] = {}
    if scene.selected is not None:
        marks = dict.fromkeys(scene.targets, (Tone.TARGET, 1))
        marks[scene.selected] = (Tone.LIT, scene.view.movable[scene.selected])
    elif isinstance(hint := scene.hint, Move):
        marks = {hint.source: (Tone.LIT, hint.size), hint.target: (Tone.TARGET, 1)}
    elif scene.undone and isinstance(move := scene.undone.play, Move):
        marks = {move.source: (Tone.MOVED, move.size)}
    elif last := scene.last:
        if last.play is DRAW:
            marks = dict.fromkeys(range(COLUMNS), (Tone.MOVED, 1))
        else:
            marks = {last.play.target: (Tone.MOVED, last.play.size)}
        for column, _ in last.finished:
            marks.pop(column, None)
        marks |= dict.fromkeys(last.turned, (Tone.TURNED, 1))
    return marks


@cache
def _top(language: object) -> Canvas:
    canvas = Canvas(WIDTH, TABLE_TOP)
    rail.draw_fixtures(canvas.image)
    return canvas
