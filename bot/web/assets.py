"""The page and its files, compressed once and kept."""

import gzip
import hashlib
import html
import io
import json
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from string import Template

from aiohttp import hdrs, web
from PIL import Image, ImageDraw, ImageOps

from bot.web.vocabulary import vocabulary
from bot.words import web as words
from bot.words.languages import Language
from render.inks import Ink
from render.language import speaking
from render.outlines import SPIDER_BODY, SPIDER_LEGS, placed
from render.scene import DEFAULT_LOOK
from render.themes import colours
from render.vector import card_shapes, ink_styles

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NEVER_LOADED = ("shapes.js",)
_NOT_A_MODULE = "remembered.js"
# Later ones overrule earlier ones. Any other style sheet comes after these.
_FIRST_STYLES = ("inks.css", "room.css", "cards.css", "sheet.css")
_ICON_SIZES = (180, 192, 512)
_FOR_GOOD = "public, max-age=31536000, immutable"
_ASK_EACH_TIME = "private, no-cache"


class Asset:
    def __init__(self, content: str | bytes, content_type: str, caching: str = _FOR_GOOD) -> None:
        self._plain = content.encode() if isinstance(content, str) else content
        self._charset = "utf-8" if isinstance(content, str) else None
        self._type, self._caching = content_type, caching
        self._zipped = gzip.compress(self._plain)
        self.tag = hashlib.sha256(self._plain).hexdigest()[:16]

    def answer(self, request: web.Request) -> web.Response:
        headers = {
            hdrs.ETAG: f'W/"{self.tag}"',
            hdrs.CACHE_CONTROL: self._caching,
            hdrs.VARY: "Accept-Encoding, Accept-Language",
        }
        if any(tag.value == self.tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers[hdrs.CONTENT_ENCODING] = self._zipped, "gzip"
        return web.Response(
            body=body, content_type=self._type, charset=self._charset, headers=headers
        )


class Assets:
    def __init__(self) -> None:
        folder = files("bot.web") / "static"
        self.files = {
            file.name: Asset(file.read_text("utf-8"), _TYPES[suffix])
            for file in sorted(folder.iterdir(), key=lambda file: file.name)
            if (suffix := PurePath(file.name).suffix) in _TYPES and file.name not in _NEVER_LOADED
        }
        self.files["inks.css"] = Asset(ink_styles(), _TYPES[".css"])
        self.files["manifest.json"] = Asset(_manifest(), "application/manifest+json")
        self.files |= {f"icon-{size}.png": Asset(_icon(size), "image/png") for size in _ICON_SIZES}
        self._template, self._cards = (folder / "index.html").read_text("utf-8"), card_shapes()
        everything = "".join([self._template, *(asset.tag for asset in self.files.values())])
        self.edition = hashlib.sha256(everything.encode()).hexdigest()[:16]
        """The folder in every file's address, so that no cache can mix two releases.

        A page that was left open through an upgrade also sees by this that it must reload.
        """
        self._pages: dict[Language, Asset] = {}

    def page(self, language: Language) -> Asset:
        if language not in self._pages:
            self._pages[language] = Asset(self._filled_in(language), "text/html", _ASK_EACH_TIME)
        return self._pages[language]

    def _filled_in(self, language: Language) -> str:
        styles = dict.fromkeys([*_FIRST_STYLES, *(n for n in self.files if n.endswith(".css"))])
        modules = [name for name in self.files if name.endswith(".js") and name != _NOT_A_MODULE]
        links = [("stylesheet", name) for name in styles]
        links += [("modulepreload", name) for name in modules]
        with speaking(language.catalogue):
            return Template(self._template).substitute(
                language=language.tag,
                edition=self.edition,
                title=html.escape(words.PAGE_TITLE()),
                needs_script=html.escape(words.NEEDS_SCRIPT()),
                words=json.dumps(vocabulary(language), ensure_ascii=False).replace("<", "\\u003c"),
                links="".join(f'<link rel="{how}" href="{self.edition}/{n}">' for how, n in links),
                cards=self._cards,
            )


def _manifest() -> str:
    """An iPhone has no `minimal-ui`, and opens the page in Safari, where the cookie is."""
    rail = f"#{colours(DEFAULT_LOOK)[Ink.RAIL].hex()}"
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    return json.dumps(
        {
            "name": "Spiderbot",
            "start_url": "../",
            "scope": "../",
            "display": "minimal-ui",
            "background_color": rail,
            "theme_color": rail,
            "icons": icons,
        }
    )


@cache
def _icon(size: int) -> bytes:
    """The spider on felt, with a margin for whatever shape a phone cuts it to."""
    large, inks = 2 * size, colours(DEFAULT_LOOK)
    middle, scale = large / 2, large / 160
    shape = Image.new("L", (large, large))
    draw = ImageDraw.Draw(shape)
    for outline in SPIDER_BODY:
        draw.polygon(placed(outline, middle, middle, scale), fill=255)
    for leg in SPIDER_LEGS:
        draw.line(placed(leg, middle, middle, scale), 255, round(5.5 * scale), "curve")
    icon, file = (
        ImageOps.colorize(shape.reduce(2), f"#{inks[Ink.FELT].hex()}", "white"),
        io.BytesIO(),
    )
    icon.save(file, "PNG")
    return file.getvalue()
