"""
Draws the manual's picture of the controls, from the message that the bot would send.

    .venv/bin/python -m tools.controls
"""

from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.chat.board.message import board
from bot.chat.board.rows import usual_rows
from bot.chat.message import ActionRow, ChannelMenu
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens.screen import Button, Menu, Style
from engine.cards import ACE, Card, Suit
from render.brush import pip
from render.inks import FULL
from tools.gallery import ROOT, samples

MARGIN, WIDTH, ROW, GAP = 24, 508, 48, 8
NOTES_LEFT = WIDTH + 2 * MARGIN + 12
BACKGROUND, TEXT, FAINT, NOTE = "#313338", "#f2f3f5", "#a3a6ad", "#ffc93c"
FILLS = {Style.BLUE: "#5865f2", Style.GREY: "#4e5058", Style.GREEN: "#248046"}
SIGNS, SUIT_WIDTH = {str(Card(ACE, suit))[-1]: suit for suit in Suit}, 16
PICTURE_NOTES = (
    (10, "The table", "White cards can move. Grey ones are stuck."),
    (135, "What just happened", "Amber cards moved. A blue one turned."),
)
ROW_NOTES = (
    ("A button for each column", "It names a card and where it goes."),
    ("Green is a suggestion", "Grey is legal. Faded cannot move."),
    ("Every other move", "Each is told by its cards."),
    ("Always four rows", "More has New deal, Go to and settings."),
)


def font(size: int, weight: str = "Semibold") -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(str(file), size)


def sample_table() -> Table:
    scene = samples()["middle"]
    return Table(
        id=1,
        revision=1,
        owner=1,
        kind=Kind.RANDOM,
        suits=scene.view.suits,
        number=1,
        view=scene.view,
        moves=scene.moves,
        seconds=scene.seconds,
        last_step=scene.last,
        can_undo=True,
    )


def draw_row(pen: ImageDraw.ImageDraw, row: ActionRow, top: int) -> None:
    parts = row if isinstance(row, Sequence) else [row]
    width = (WIDTH + GAP) / len(parts)
    for place, part in enumerate(parts):
        left = MARGIN + place * width
        draw_part(pen, part, (left, top, left + width - GAP, top + ROW))


def draw_part(
    pen: ImageDraw.ImageDraw, part: Button | Menu | ChannelMenu, box: tuple[float, ...]
) -> None:
    left, top, right, bottom = box
    middle = (top + bottom) / 2
    if not isinstance(part, Button):
        pen.rounded_rectangle(box, 8, "#1e1f22")
        pen.text((left + 14, middle), part.label, FAINT, font(21), "lm")
        tick = [(right - 32, middle - 4), (right - 24, middle + 4), (right - 16, middle - 4)]
        pen.line(tick, FAINT, 3)
    else:
        fill, ink = (FILLS[part.style], TEXT) if part.on else ("#3c3e44", "#7d8087")
        pen.rounded_rectangle(box, 8, fill)
        draw_label(pen, part.label, (left + right) / 2, middle, ink)


def draw_label(pen: ImageDraw.ImageDraw, label: str, x: float, y: float, ink: str) -> None:
    """The font has no suits, so they are drawn from the cards' outlines."""
    letters = font(21)
    widths = [SUIT_WIDTH if one in SIGNS else letters.getlength(one) for one in label]
    x -= sum(widths) / 2
    for character, width in zip(label, widths, strict=True):
        if character in SIGNS:
            coverage, _, left, top = pip(SIGNS[character], SUIT_WIDTH - 1)
            mask = coverage.point(lambda part: min(255, part * 255 // FULL))
            pen.bitmap((round(x + width / 2) + left, round(y) + top), mask, ink)
        else:
            pen.text((x, y), character, ink, letters, "lm")
        x += width


def draw_note(pen: ImageDraw.ImageDraw, top: int, title: str, text: str) -> None:
    pen.polygon(
        [(NOTES_LEFT - 26, top + 13), (NOTES_LEFT - 12, top + 5), (NOTES_LEFT - 12, top + 21)], NOTE
    )
    pen.text((NOTES_LEFT, top - 2), title, NOTE, font(22))
    pen.text((NOTES_LEFT, top + 23), text, TEXT, font(19, "Regular"))


def main() -> None:
    table = sample_table()
    message = board(table, "You", usual_rows(table))
    assert message.upload  # noqa: S101
    picture = Image.open(BytesIO(message.upload.data)).convert("RGB")
    picture.thumbnail((WIDTH, picture.height), Image.Resampling.LANCZOS)
    rows_top = MARGIN + picture.height + 12
    height = rows_top + len(message.rows) * (ROW + GAP) - GAP + MARGIN
    image = Image.new("RGB", (NOTES_LEFT + 360, height), BACKGROUND)
    image.paste(picture, (MARGIN, MARGIN))
    pen = ImageDraw.Draw(image)
    for top, title, text in PICTURE_NOTES:
        draw_note(pen, MARGIN + 70 + top, title, text)
    for index, (row, note) in enumerate(zip(message.rows, ROW_NOTES, strict=True)):
        top = rows_top + index * (ROW + GAP)
        draw_row(pen, row, top)
        draw_note(pen, top, *note)
    image.save(ROOT / "docs/images/controls.png", optimize=True)


if __name__ == "__main__":
    main()
