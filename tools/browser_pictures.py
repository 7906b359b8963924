"""
Pictures of the table in a browser. It needs Chromium, and the tests' packages.

    .venv/bin/python -m tools.browser_pictures                  redraws docs/images/browser.webp
    .venv/bin/python -m tools.browser_pictures --sheets FOLDER  every screen, to look over

A contact sheet has every screen at one size, in one language.
"""

import argparse
import asyncio
import io
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.words.languages import LANGUAGES
from engine.deals import deal
from engine.moves import Move
from tests.samples import winning_line
from tests.web.site import Site
from tests.web.sitter import Sitter, launch, plays
from tests.web.tour import choose, resize, reviewing_site, tour

_PICTURE = Path(__file__).parents[1] / "docs/images/browser.webp"
# Each size, and how many pictures of it stand side by side.
_SIZES = {(320, 568): 6, (667, 331): 3, (1440, 900): 3}
_GAP, _GROUND = 16, "#313338"


@asynccontextmanager
async def _seated(language: str) -> AsyncIterator[tuple[Sitter, Site]]:
    async with AsyncExitStack() as parts:
        folder = parts.enter_context(tempfile.TemporaryDirectory())
        url = f"sqlite:///{Path(folder, 'spiderbot.db')}"
        site = await parts.enter_async_context(reviewing_site(url))
        chromium = await launch(await parts.enter_async_context(async_playwright()))
        parts.push_async_callback(chromium.close)
        page = await chromium.new_page(locale=LANGUAGES[language].tag, reduced_motion="reduce")
        yield Sitter(page), site


async def _photograph(sitter: Sitter) -> Image.Image:
    return Image.open(io.BytesIO(await sitter.page.screenshot()))


def _sheet(pictures: list[Image.Image], across: int) -> Image.Image:
    width, height = (length + _GAP for length in pictures[0].size)
    sheet = Image.new("RGB", (across * width, -(-len(pictures) // across) * height), _GROUND)
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % across * width, place // across * height))
    return sheet


async def contact_sheets(folder: Path, language: str) -> None:
    pictures = defaultdict(list)
    async with _seated(language) as (ann, site):
        async for _ in tour(ann, site):
            for size in _SIZES:
                await resize(ann, *size)
                pictures[size].append(await _photograph(ann))
    for (width, height), across in _SIZES.items():
        file = folder / f"{language}-{width}x{height}.png"
        _sheet(pictures[width, height], across).save(file, compress_level=1)
        print(file)


async def manual_picture() -> None:
    """A run being dragged on a desktop, and the same round on a phone."""
    line = winning_line(2)
    made = [play for play, _ in plays(deal(1, 2), " ".join(line))]
    at = next(
        i for i, play in enumerate(made) if i > 13 and isinstance(play, Move) and play.size > 1
    )
    async with _seated("en") as (ann, site):
        await site.deal(suits=2, line=" ".join(line[:at]))
        await resize(ann, 1000, 620)
        await ann.open(await site.link())
        await ann.lift(made[at])
        x, y = (await ann.ends(made[at]))[1]
        await ann.page.mouse.move(x + 34, y + 44, steps=3)
        wide = await _photograph(ann)
        await ann.keys("Escape")
        await ann.page.mouse.up()
        await resize(ann, 340, 620)
        await choose(ann, "hint")
        upright = await _photograph(ann)
    both = Image.new("RGB", (wide.width + _GAP + upright.width, wide.height), _GROUND)
    both.paste(wide)
    both.paste(upright, (wide.width + _GAP, 0))
    both.save(_PICTURE, quality=82, method=6)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw pictures of the table in a browser.")
    parser.add_argument("--sheets", type=Path, help="make contact sheets in this folder instead")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=["en", "de", "ru"])
    args = parser.parse_args()
    if args.sheets is None:
        asyncio.run(manual_picture())
        return
    args.sheets.mkdir(parents=True, exist_ok=True)
    for language in args.languages:
        asyncio.run(contact_sheets(args.sheets, language))


if __name__ == "__main__":
    main()
