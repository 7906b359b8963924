import statistics
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from engine import Round
from engine.cards import Suit
from engine.moves import DRAW, Move
from render import cards
from render.inks import MIXES, SUIT_INKS, Ink
from render.picture import HEIGHT, picture, warm
from render.rail import MARGIN, RAIL, TABLE_TOP, WIDTH
from render.scene import THEMES, Look, Scene
from render.themes import colours
from tests.render.tables import busiest, opened, random_view, recorded, table
from tools.gallery import won_rounds

OPENING = Round.deal(1, 4)


def inks(scene):
    return Image.open(BytesIO(picture(scene)))


def columns_with(ink, scene):
    """The columns, counted from 1, that have this ink in them."""
    image = inks(scene)
    lefts = range(MARGIN, WIDTH - MARGIN, cards.PITCH)
    boxes = ((x, TABLE_TOP, x + cards.PITCH, image.height) for x in lefts)
    return [number for number, box in enumerate(boxes, 1) if image.crop(box).histogram()[ink]]


def change(before, after):
    return ImageChops.difference(opened(picture(before)), opened(picture(after))).getbbox()


def after(game, line):
    game = game.play(line)
    return Scene(game.view, last=game.history[-1])


def contrast(one, other):
    """The ratio that the Web Content Accessibility Guidelines define."""

    def luminance(colour):
        linear = [v / 3294.6 if v < 11 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    dark, light = sorted(map(luminance, (one, other)))
    return light / dark


def test_the_picture_is_a_sound_png_and_the_same_each_time():
    warm()
    png = picture(Scene(OPENING.view))
    picture(busiest(OPENING.view))
    Image.open(BytesIO(png)).verify()
    assert opened(png).size == (WIDTH, HEIGHT)
    assert picture(Scene(OPENING.view)) == png


def test_without_zlib_ng_the_pixels_are_the_same():
    code = (
        "import sys; sys.modules['zlib_ng'] = None;"
        "from engine import Round; from render.picture import Scene, picture;"
        "sys.stdout.buffer.write(picture(Scene(Round.deal(1, 4).view)))"
    )
    png = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert opened(png) == opened(picture(Scene(OPENING.view)))


@pytest.mark.parametrize("seed", range(12))
def test_no_column_runs_off_the_picture(seed):
    image = inks(Scene(random_view(seed)))
    assert image.crop((0, image.height - MARGIN, WIDTH, image.height)).getextrema() == (0, 0)
    assert inks(busiest(random_view(seed))).height > image.height


def test_real_boards_are_small_and_nearly_all_one_shape():
    pngs = [picture(s) for game in won_rounds() for s in game[len(game) // 4 : -30 : 15]]
    assert statistics.median(map(len, pngs)) <= 38_000
    assert sum(Image.open(BytesIO(png)).height == HEIGHT for png in pngs) > 0.85 * len(pngs)


def test_stuck_cards_are_shaded_and_a_movable_run_is_not():
    assert columns_with(Ink.STUCK, Scene(table("9H 8H 7H", "9S 8H 7H", "7H"))) == [2]


def test_the_moved_card_and_the_turned_card_are_marked():
    scene = after(OPENING, "8-1")
    assert columns_with(Ink.MOVED, scene) == [1]
    assert columns_with(Ink.TURNED, scene) == [8]
    assert columns_with(Ink.MOVED, Scene(scene.view)) == []


def test_a_draw_that_finishes_a_run_marks_the_run_in_place_of_its_card():
    scene = after(recorded("a draw finishes a run"), "d")
    assert columns_with(Ink.MOVED, scene) == list(range(2, 11))
    assert columns_with(Ink.TURNED, scene) == [1]
    assert inks(scene).crop((0, 0, WIDTH, RAIL)).histogram()[Ink.LIT]


def test_a_selection_lights_its_run_and_its_legal_targets():
    scene = Scene(table("KS 8H 7H", "9C", "8D", "4S", *["AS"] * 5), selected=0)
    assert columns_with(Ink.LIT, scene) == [1]
    assert columns_with(Ink.TARGET, scene) == [2, 3, 10]


def test_a_hint_is_an_arrow_from_the_cards_to_their_target():
    scene = Scene(OPENING.view, hint=Move(7, 0, 1))
    assert columns_with(Ink.LIT, scene) == [8]
    assert columns_with(Ink.TARGET, scene) == [1]
    assert columns_with(Ink.MOVED, scene) == list(range(1, 9))


@pytest.mark.parametrize(
    "changed",
    [
        {"hint": DRAW},
        {"moves": 1},
        {"score": 1300},
        {"seconds": 36_000},
        {"seconds": None},
        {"view": replace(OPENING.view, draws=4)},
        {"view": replace(OPENING.view, finished=(Suit.HEARTS,))},
    ],
)
def test_the_stock_counters_and_runs_show_above_the_table(changed):
    scene = Scene(OPENING.view)
    assert change(scene, replace(scene, **changed))[3] <= RAIL


def test_a_loss_and_a_dead_end_are_told_under_the_cards():
    view = recorded("a very tall column").view
    playing, lost, dead_end = (inks(Scene(view, ending=e)) for e in (None, "lost", "dead_end"))
    assert lost.crop((0, 0, *playing.size)).tobytes() == playing.tobytes()
    assert lost.height > playing.height
    assert lost.tobytes() != dead_end.tobytes()


def test_a_win_is_celebrated_in_the_same_shape():
    view = table(finished=(Suit.SPADES,) * 8)
    won = inks(Scene(view, ending="won"))
    assert won.size == (WIDTH, HEIGHT)
    assert won.histogram()[Ink.GOLD] > 10_000 > inks(Scene(view)).histogram()[Ink.GOLD]


def test_each_look_is_its_own_and_an_unknown_theme_is_green():
    scene = Scene(OPENING.view)
    looks = [Look(theme, four) for theme in THEMES for four in (False, True)]
    assert len({opened(picture(scene, look)).tobytes() for look in looks}) == len(looks)
    assert picture(scene, Look("retired")) == picture(scene, Look("green"))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("four_colour", "suit_colours"), [(False, 2), (True, 4)])
def test_ranks_and_numbers_stand_out_in_every_look(theme, four_colour, suit_colours):
    colour = colours(Look(theme, four_colour))
    assert len({colour[ink] for ink in SUIT_INKS.values()}) == suit_colours
    pairs = [
        (ink, paper) for ink in SUIT_INKS.values() for paper in (Ink.PAPER, Ink.STUCK, Ink.LIT)
    ]
    pairs += [(Ink.TEXT, Ink.FELT), (Ink.MUTED, Ink.RAIL), (Ink.LINE, Ink.MOVED)]
    least = min(contrast(colour[ink], colour[ground]) for ink, ground in pairs)
    assert least >= (4.5 if theme == "contrast" else 3.5)


def test_the_inks_and_their_blends_fit_one_palette():
    assert len(MIXES) <= 256
