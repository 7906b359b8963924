"""A made-up language with no Latin letter in it, so that any English beside it stands out."""

import gettext
import re
import string
from functools import cache
from io import BytesIO
from pathlib import Path

from bot.words.languages import LANGUAGES, named
from tools.translating.catalogue import as_mo, template, updated

CODE = "uk"
"""One of Discord's locales that has three plural forms."""
REAL = [code for code in LANGUAGES if code != "en"]

_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_DISGUISE = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_UNMASK = str.maketrans(_LETTERS + _LETTERS.upper(), string.ascii_letters)
_KEPT = re.compile(r"(\{[^}]*\}|(?<![\w/])/[a-z]+)")
# Commands, Discord's own tags, addresses, moves as they are typed, and the tests' players.
_NO_LANGUAGE = re.compile(r"/\w+|<[^>]*>|https?:\S+|\dx\d|\b(Ann|Bob|UTC)\b")


def disguised(text):
    parts = _KEPT.split(text)
    return "".join(part if i % 2 else part.translate(_DISGUISE) for i, part in enumerate(parts))


def unmasked(text):
    return text.translate(_UNMASK)


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", _NO_LANGUAGE.sub(" ", text))


def untranslated(text):
    """For a language in Latin letters: any three words together of an English phrase."""
    english = (phrase.id[1] if phrase.pluralizable else phrase.id for phrase in template())
    pieces = {piece for one in english for piece in re.findall(r"[a-z]+(?: [a-z]+){2,}", one)}
    return [piece for piece in pieces if piece in text]


@cache
def pseudo_catalogue(say=disguised):
    catalogue = updated(Path("nowhere", f"{CODE}.po"))
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(say, (*message.id, message.id[1])))
        elif message.id:
            message.string = "12.345,6" if message.id == "12,345.6" else say(message.id)
    return catalogue


@cache
def pseudo_language(say=disguised):
    return named(CODE, gettext.GNUTranslations(BytesIO(as_mo(pseudo_catalogue(say)))))
