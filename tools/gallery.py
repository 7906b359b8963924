"""
Writes every kind of picture to a folder, at full size and at a phone's width.

    .venv/bin/python -m tools.gallery FOLDER     the pictures, in every theme
    .venv/bin/python -m tools.gallery --docs     the images that the README and the docs show
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.words.languages import in_language
from engine import Position, Round
from engine.moves import DRAW, Step
from engine.ranking import effect
from render.picture import picture
from render.scene import THEMES, Look, Scene
from render.stats import ModeFigures, stats_card

ROOT = Path(__file__).parent.parent
PHONE = 320

_RESULTS = ("won", "lost", "won", "won", "abandoned", "lost", "won", "won", "won", "won")
FIGURES = (
    ModeFigures(1, 128, 97, 19, 11, 41, 247, 88, 1212, 4, 17, _RESULTS),
    ModeFigures(2, 23, 7, 12, 4, 2, 3723, 131, 1169, 0, 2, _RESULTS[:6]),
    ModeFigures(4, 0, 0, 0, 0, 0, None, None, None, 0, 0, ()),
)


def won_rounds() -> Iterator[list[Scene]]:
    """For each recorded win, the scene at the deal and after every step."""
    for case in _cases("wins"):
        game = Round.deal(int(case["deal"]), int(case["suits"]))
        scenes = [Scene(game.view)]
        for move in case["line"].split():
            game = game.play(move)
            scenes.append(
                Scene(game.view, game.moves, game.score, 7 * game.moves, game.history[-1])
            )
        yield scenes


def samples() -> dict[str, Scene]:
    rounds = list(won_rounds())
    four = rounds[-1]
    middle = next(s for s in four if s.view.finished and s.last and s.last.turned)
    hint = max(middle.view.card_moves, key=lambda move: (effect(middle.view, move), move.size))
    gaps = next(s for s in four[60:] if s.view.empty_columns)
    return {
        "opening": four[0],
        "middle": middle,
        "one-suit": rounds[0][50],
        "drawn": next(s for s in rounds[7][40:] if s.last and s.last.play is DRAW),
        "finished-run": next(s for s in rounds[7] if len(s.view.finished) == 3),
        "tall": _named("a very tall column"),
        "hint": replace(middle, hint=hint),
        "hint-draw": replace(four[10], hint=DRAW),
        "undone-draw": replace(four[10], last=None, undone=Step(DRAW)),
        "selection": replace(gaps, selected=gaps.view.card_moves[0].source),
        "won": replace(four[-1], ending="won"),
        "lost": replace(_named("lost:"), ending="lost"),
        "dead-end": replace(_named("dead end:"), ending="dead_end"),
    }


def write_gallery(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    scenes = samples()
    looks = {theme: Look(theme) for theme in THEMES} | {"four-colour": Look(four_colour=True)}
    for theme, look in looks.items():
        pictures = {name: picture(scene, look) for name, scene in scenes.items()}
        pictures["stats"] = stats_card(FIGURES, look)
        for name, png in pictures.items():
            (folder / f"{theme}-{name}.png").write_bytes(png)
        _contact_sheet(list(pictures.values()), PHONE, 5).save(folder / f"{theme}-phone.png")


def write_docs(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    scenes = samples()
    shown = zip(THEMES, ("hint", "selection", "drawn", "middle"), strict=False)
    themes = [picture(scenes[name], Look(theme, theme == "contrast")) for theme, name in shown]
    _contact_sheet(themes, 508, 2).quantize().save(folder / "themes.png", optimize=True)


def _contact_sheet(pngs: list[bytes], width: int, across: int) -> Image.Image:
    images = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    for image in images:
        image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
    rows = [images[start : start + across] for start in range(0, len(images), across)]
    heights = [max(image.height for image in row) + 8 for row in rows]
    sheet = Image.new("RGB", (across * (width + 8) + 8, sum(heights) + 8), "#313338")
    for index, image in enumerate(images):
        row, place = divmod(index, across)
        sheet.paste(image, (8 + place * (width + 8), 8 + sum(heights[:row])))
    return sheet


def _cases(name: str) -> list[dict[str, str]]:
    cases: list[dict[str, str]] = json.loads((ROOT / f"tests/cases/{name}.json").read_bytes())
    return cases


def _named(start: str) -> Scene:
    case = next(case for case in _cases("rules") if case["name"].startswith(start))
    game = Round(Position.parse(case["position"]), moves=112)
    return Scene(game.view, game.moves, game.score, 3723)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write sample pictures.")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("folder", nargs="?", type=Path, help="where to write every kind of picture")
    where.add_argument("--docs", action="store_true", help="rewrite the images in docs/images")
    parser.add_argument("--language", help="such as ru; by default, English")
    arguments = parser.parse_args()
    if arguments.docs:
        write_docs(ROOT / "docs/images")
    else:
        with in_language(arguments.language):
            write_gallery(arguments.folder)


if __name__ == "__main__":
    main()
