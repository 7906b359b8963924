"""Each picture is drawn with its arrow and without, and their pixels are compared."""

import random
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image, ImageChops

from engine.moves import Move
from render import cards
from render.diagram import diagram, legend, puzzle_picture
from render.folding import TIGHT_STRIP
from render.picture import picture
from render.rail import MARGIN, RAIL, TABLE_TOP
from render.scene import THEMES, Look, Scene
from tests.render.tables import random_view, table


def inks(png):
    image = Image.open(BytesIO(png))
    return Image.frombytes("L", image.size, image.tobytes())


def check(draw, *arguments):
    with patch("render.picture.draw_arrow"):
        bare = inks(draw(*arguments))
    arrow = ImageChops.difference(bare, inks(draw(*arguments)))
    top = TABLE_TOP if draw is picture else TABLE_TOP - RAIL
    _, highest, _, lowest = arrow.getbbox()
    assert top < highest < lowest < bare.height, "It covers a number, or leaves the picture"

    for number, left in enumerate(range(MARGIN, bare.width - MARGIN, cards.PITCH), 1):
        foot = bare.crop((left, 0, left + cards.PITCH, bare.height)).getbbox()[3]
        ranks_and_suits = (left + 6, top, left + cards.PITCH - 6, foot - cards.HEIGHT + TIGHT_STRIP)
        assert not arrow.crop(ranks_and_suits).getbbox(), f"It covers column {number}"


@pytest.mark.parametrize("seed", range(10))
def test_no_arrow_covers_a_rank_or_suit(seed):
    chance = random.Random(seed)
    for _ in range(4):
        view = random_view(chance.random())
        source = chance.choice([column for column, pile in enumerate(view.columns) if pile])
        others = [column for column in range(10) if column != source]
        neighbours = [column for column in others if abs(column - source) == 1]
        for target in (*neighbours, chance.choice(others)):
            move = Move(source, target, chance.randint(1, view.movable[source]))
            look = Look(chance.choice(THEMES), chance.choice([False, True]))
            check(chance.choice([picture, puzzle_picture, diagram]), Scene(view, hint=move), look)


@pytest.mark.parametrize("height", [2, 4, 8, 13, 40])
@pytest.mark.parametrize(("source", "target"), [(0, 1), (1, 0), (2, 1), (1, 2), (0, 2), (1, 9)])
def test_the_arrow_goes_round_a_taller_column_at_either_end_or_between(height, source, target):
    view = table("4H", "TS " * height, "5S")
    check(picture, Scene(view, hint=Move(source, target, 1)))


def test_the_guides_arrow_covers_no_rank_or_suit():
    check(legend, Look())
