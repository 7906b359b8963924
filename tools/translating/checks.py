"""What can be wrong with a catalogue."""

import gettext
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from string import Formatter

from babel.messages import Catalog, Message

from bot.words.typed import own_words
from engine.errors import UnreadableError
from engine.typed import read_line
from render.language import NUMBER, speaking
from tools.translating.budgets import ON_BUTTONS, ROWS, budget, budget_of_row, width
from tools.translating.catalogue import as_mo, template

# What must come through unchanged: commands, and Discord's markup.
_KEPT = re.compile(r"(?<![\w/*}])/[a-z]{3,}|\*\*|`|^-# ", re.MULTILINE | re.ASCII)


def problems(catalogue: Catalog) -> list[str]:
    found = []
    for phrase in template():
        if phrase.id:
            where = f"[{phrase.context}] " if phrase.context else ""
            found += [f"{where}{phrase.id!r:.90}: {p}" for p in _of_phrase(phrase, catalogue)]
    if found:
        return found
    language = gettext.GNUTranslations(BytesIO(as_mo(catalogue)))
    with speaking(language):
        found += _of_special_entries()
    return found + [line for line, over in rows(language) if over]


def rows(language: gettext.NullTranslations) -> Iterator[tuple[str, bool]]:
    """Each crowded row of buttons in words, and whether it is too wide."""
    for row in ROWS:
        labels = [language.pgettext("button", english) for english in row]
        wide, most = sum(map(width, labels)), budget_of_row(row)
        yield f"row {wide} wide, of {most} at most: {' | '.join(labels)}", wide > most


def _of_phrase(phrase: Message, catalogue: Catalog) -> Iterator[str]:
    message = catalogue.get(phrase.id, phrase.context)
    if message is None or message.id != phrase.id or message.fuzzy:
        yield "missing or fuzzy"
        return
    english = phrase.id if isinstance(phrase.id, str) else phrase.id[1]
    forms = message.string if phrase.pluralizable else [message.string]
    if not all(forms):
        yield "not translated"
        return
    for index, form in enumerate(forms):
        try:
            wanted, used = _placeholders(english), _placeholders(form)
        except ValueError as error:
            yield f"bad braces: {error}"
            continue
        if (
            phrase.pluralizable and _numbers(catalogue.plural_expr)[index] == 1
        ):  # "one move" needs no digit
            wanted, used = (names - {"{n}", "{n:,}"} for names in (wanted, used))
        if wanted != used:
            yield f"has the placeholders {sorted(used)}, not {sorted(wanted)}"
        if sorted(_KEPT.findall(form)) != sorted(_KEPT.findall(english)):
            yield f"has {_KEPT.findall(form)}, where English has {_KEPT.findall(english)}"
        # Discord's own limits count characters; only a button's is about room on the screen.
        size = width(form) if phrase.context in ON_BUTTONS else len(re.sub(r"\{.*?\}", "00", form))
        if size > budget(phrase):
            yield f"is {size} long, of {budget(phrase)} at most"


@cache
def _numbers(plural_rule: str) -> Counter[int]:
    """How many small numbers take each plural form."""
    return Counter(map(gettext.c2py(plural_rule), range(200)))


def _placeholders(text: str) -> set[str]:
    return {
        f"{{{name}{'!' + conversion if conversion else ''}{':' + spec if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _of_special_entries() -> Iterator[str]:
    if not re.fullmatch(r"12[^\d ]345[.,]6", NUMBER()):
        yield f"{NUMBER()!r} is not 12,345.6 with other marks. A space must be a no-break one."
    words = own_words()
    if set(words.values()) != {"draw", "undo", "redo"}:
        yield "draw, undo and redo each need a typed word of their own"
    for word, english in words.items():
        if not word.isalpha():
            yield f"the typed word {word!r} must be letters only"
        try:
            if read_line(word) != read_line(english):
                yield f"the typed word {word!r} already means another move"
        except UnreadableError:
            pass
