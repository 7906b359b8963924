"""The page and its files, compressed once and kept."""

import gzip
import hashlib
import html
import json
from importlib.resources import files
from pathlib import PurePath
from string import Template

from aiohttp import hdrs, web

from bot.web.vocabulary import vocabulary
from bot.words import web as words
from bot.words.languages import Language
from render.language import speaking
from render.vector import card_shapes, ink_styles

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NEVER_LOADED = ("shapes.js",)
_FOR_GOOD = "public, max-age=31536000, immutable"
_ASK_EACH_TIME = "private, no-cache"


class Asset:
    def __init__(self, text: str, content_type: str, caching: str = _FOR_GOOD) -> None:
        self._plain, self._type, self._caching = text.encode(), content_type, caching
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
        return web.Response(body=body, content_type=self._type, charset="utf-8", headers=headers)


class Assets:
    def __init__(self) -> None:
        folder = files("bot.web") / "static"
        self.files = {
            file.name: Asset(file.read_text("utf-8"), _TYPES[suffix])
            for file in sorted(folder.iterdir(), key=lambda file: file.name)
            if (suffix := PurePath(file.name).suffix) in _TYPES and file.name not in _NEVER_LOADED
        }
        self.files["inks.css"] = Asset(ink_styles(), _TYPES[".css"])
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
        scripts = [f"{self.edition}/{name}" for name in self.files if name.endswith(".js")]
        with speaking(language.catalogue):
            return Template(self._template).substitute(
                language=language.tag,
                edition=self.edition,
                title=html.escape(words.PAGE_TITLE()),
                needs_script=html.escape(words.NEEDS_SCRIPT()),
                words=json.dumps(vocabulary(language), ensure_ascii=False).replace("<", "\\u003c"),
                preloads="".join(f'<link rel="modulepreload" href="{name}">' for name in scripts),
                cards=self._cards,
            )
