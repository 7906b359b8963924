"""The languages that have a catalogue, and which of them someone wants."""

import gettext
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from render.language import ENGLISH, Sense, speaking

CATALOGUES = Path(__file__).with_name("catalogues")
_NAME = Sense("the name of your language, in that language", "English")


class Language(NamedTuple):
    code: str
    """Its catalogue's name, such as `pt_BR`. This is what is stored."""
    name: str
    catalogue: gettext.NullTranslations

    @property
    def tag(self) -> str:
        """As Discord and browsers write it: `pt-BR`."""
        return self.code.replace("_", "-")


def named(code: str, catalogue: gettext.NullTranslations) -> Language:
    with speaking(catalogue):
        return Language(code, _NAME(), catalogue)


def load(compiled: Path) -> Language:
    with compiled.open("rb") as file:
        return named(compiled.stem, gettext.GNUTranslations(file))


LANGUAGES = {
    language.code: language
    for language in (named("en", ENGLISH), *map(load, sorted(CATALOGUES.glob("*.mo"))))
}


def find(*wishes: str | None) -> Language:
    """The first wish that can be met, or English. A wish is a code or a locale, like `es-419`."""
    for wish in filter(None, wishes):
        if code := _nearest(wish):
            return LANGUAGES[code]
    return LANGUAGES["en"]


def _nearest(wish: str) -> str | None:
    wanted = wish.replace("-", "_").lower()
    kin = [code for code in LANGUAGES if _tongue(code) == _tongue(wanted)]
    return min(kin, key=lambda code: code.lower() != wanted, default=None)


def in_language(*wishes: str | None) -> AbstractContextManager[None]:
    """Inside this block, every phrase is said in the language that `find` gives."""
    return speaking(find(*wishes).catalogue)


def accepted(header: str) -> list[str]:
    """The wishes in an Accept-Language header, strongest first."""
    weights: dict[str, float] = {}
    for part in header.replace(" ", "").lower().split(","):
        tag, _, weight = part.partition(";q=")
        try:
            weights.setdefault(tag, float(weight or 1))
        except ValueError:
            continue
    return sorted((tag for tag in weights if tag and weights[tag] > 0), key=lambda t: -weights[t])


def _tongue(code: str) -> str:
    return code.partition("_")[0]
