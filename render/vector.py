"""
The same cards as SVG, for a screen of any density.

As in the picture they are drawn in inks, here CSS variables, so one set serves every theme.
"""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import pairwise

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from engine.cards import CARDS, KING, Card, Suit
from render import courts
from render.cards import MIDDLE, PORTRAIT_AT, rank_letters, suit_signs
from render.inks import SUIT_INKS, Ink
from render.outlines import SPIDER_BODY, SPIDER_LEGS, SUITS, Outline, web
from render.scene import THEMES, Look
from render.themes import colours

# These are also given as three numbers, for `rgb(var(--edge-rgb) / 50%)`.
_SEEN_THROUGH = (Ink.EDGE, Ink.MUTED, Ink.TARGET)
_BACK = 'x="6" y="3" width="88" height="131"'


def card_shapes() -> str:
    """
    The content of a `<defs>`: `#spider`, `#web`, `#sign-H` and the like, and the cards.

    A card is what is printed on it, in a sprite's 100 by 140 units: `#top-TH` is what shows of it
    in a column, and `#rest-TH` the rest. A back is `#top-back` and `#rest-back`.
    """
    parts = [
        *_letters(),
        *(_sign(suit) for suit in Suit),
        *(_figure(rank) for rank in courts.FIGURES),
        *(_face(card) for card in CARDS.values()),
        f'<g id="spider">{_filled(SPIDER_BODY)}{_lines(SPIDER_LEGS, 5.5)}</g>',
        f'<g id="web">{_lines(web(10, range(22, 48, 8)), 0.8)}</g>',
        _back(),
    ]
    return "".join(parts)


def ink_styles() -> str:
    """CSS that gives each ink its colour, by an element's `data-theme` and `data-colours`."""
    rules = []
    for theme in THEMES:
        for suits in (2, 4):
            inks = colours(Look(theme, four_colour=suits == 4)).items()
            values = "".join(f"--{ink.name.lower()}:#{colour.hex()};" for ink, colour in inks)
            values += "".join(
                f"--{ink.name.lower()}-rgb:{' '.join(map(str, colour))};"
                for ink, colour in inks
                if ink in _SEEN_THROUGH
            )
            rules.append(f'[data-theme="{theme}"][data-colours="{suits}"]{{{values}}}')
    return "\n".join(rules)


def _letters() -> Iterator[str]:
    """Outlines, one unit high, since the whole font would outweigh the rest of the page."""
    file = files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"
    with TTFont(str(file), lazy=True) as font:
        glyphs, names, unit = font.getGlyphSet(), font.getBestCmap(), 1 / font["head"].unitsPerEm
        for letter in sorted({letter for card in CARDS.values() for letter in card.label}):
            pen = SVGPathPen(glyphs)
            glyphs[names[ord(letter)]].draw(pen)
            scale = f"scale({unit} {-unit})"
            yield f'<path id="letter-{letter}" transform="{scale}" d="{pen.getCommands()}"/>'


def _sign(suit: Suit) -> str:
    return f'<g id="sign-{suit}">{_filled(SUITS[suit])}</g>'


def _face(card: Card) -> str:
    letters = [_use(f"letter-{letter}", x, y, size) for letter, size, x, y in rank_letters(card)]
    corner, *rest = (
        _use(f"sign-{card.suit}", x, y, (-size if upside_down else size) / 100)
        for size, x, y, upside_down in suit_signs(card.rank)
    )
    if card.rank in courts.FIGURES:
        rest.append(_portrait(card))
    ink = _ink(SUIT_INKS[card.suit])
    return (
        f'<g id="top-{card.code}" color="{ink}">{"".join(letters)}{corner}</g>'
        f'<g id="rest-{card.code}" color="{ink}">{"".join(rest)}</g>'
    )


def _portrait(card: Card) -> str:
    size, x, y = courts.SIGN
    box = f'width="{courts.WIDTH}" height="{courts.HEIGHT}"'
    dress = "black" if courts.dress(card.suit) else "red"
    return (
        f'<svg x="{PORTRAIT_AT[0]}" y="{PORTRAIT_AT[1]}" {box}>'
        f'<rect {box} fill="{_ink(Ink.PARCHMENT)}"/>'
        f"{_use(f'figure-{card.rank}-{dress}', courts.WIDTH // 2 - 1, 0, 1)}"
        f"{_use(f'sign-{card.suit}', x, y, size / 100)}"
        f'<rect {box} fill="none" stroke="{_ink(Ink.LINE)}" stroke-width="2"/></svg>'
    )


def _figure(rank: int) -> str:
    line, figures = _ink(Ink.LINE), []
    mouth = f'<g transform="translate(0 {2 * (rank == KING)})">{_filled([courts.MOUTH])}</g>'
    for name, suit in (("red", Suit.HEARTS), ("black", Suit.SPADES)):
        layers = "".join(
            f'<g fill="{_ink(courts.dress(suit).get(ink, ink))}">{_filled(outlines)}</g>'
            for ink, outlines in courts.FIGURES[rank]
        )
        figures.append(
            f'<g id="figure-{rank}-{name}" color="{line}">'
            f'<g stroke="{line}" stroke-width="{courts.PEN}" stroke-linejoin="round">{layers}</g>'
            f'<g fill="{line}">{_filled(courts.EYES)}</g>{_lines(courts.BROWS_AND_NOSE, 1)}'
            f'<g fill="{_ink(Ink.CRIMSON)}">{mouth}</g></g>'
        )
    return "".join(figures)


def _back() -> str:
    """The lattice that shows in a column, round the emblem that shows on the stock."""
    back, middle = _ink(Ink.BACK), 68.5
    return (
        f'<g id="top-back" color="{_ink(Ink.FILIGREE)}"><rect {_BACK} rx="5.5" fill="{back}"/>'
        f"{_lattice(range(2))}</g>"
        f'<g id="rest-back" color="{_ink(Ink.FILIGREE)}">{_lattice(range(2, 11))}'
        f'<circle cx="{MIDDLE}" cy="{middle}" r="38" fill="{back}" stroke="currentColor"/>'
        f"{_use('web', MIDDLE, middle, 0.79)}"
        f'<circle cx="{MIDDLE}" cy="{middle}" r="18" fill="{back}"/>'
        f"{_use('spider', MIDDLE, middle, 0.34)}</g>"
    )


def _lattice(rows: range) -> str:
    """Two zigzags a row."""
    zigzags: list[Outline] = [
        [(10 + 11.43 * step, 7 + 11.18 * (row + (step + start) % 2)) for step in range(8)]
        for row in rows
        for start in (0, 1)
    ]
    return _lines(zigzags, 1.1)


def _use(name: str, x: float, y: float, scale: float) -> str:
    place = f"translate({x} {y}) scale({scale})"
    return f'<use href="#{name}" transform="{place}" fill="currentColor"/>'


def _filled(outlines: Iterable[Outline]) -> str:
    # A path each: in one path, two that run opposite ways would cancel where they overlap.
    return "".join(f'<path d="{_steps(outline)}z"/>' for outline in outlines)


def _lines(outlines: Iterable[Outline], width: float) -> str:
    return (
        f'<path d="{"".join(map(_steps, outlines))}" fill="none" stroke="currentColor" '
        f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _steps(outline: Outline) -> str:
    """Each point from the one before, in tenths: short, and it compresses well."""
    points = [(round(10 * x), round(10 * y)) for x, y in outline]
    steps = (f"{(x - a) / 10:g} {(y - b) / 10:g}" for (a, b), (x, y) in pairwise(points))
    return f"M{points[0][0] / 10:g} {points[0][1] / 10:g}l{' '.join(steps)}"


def _ink(ink: Ink) -> str:
    return f"var(--{ink.name.lower()})"
