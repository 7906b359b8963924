"""
Sentences marked for gettext, and the language that they are said in.

The language belongs to the running task, so two players who are answered at once each keep theirs.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

ENGLISH = gettext.NullTranslations()
_spoken: ContextVar[gettext.NullTranslations] = ContextVar("spoken", default=ENGLISH)


@contextmanager
def speaking(language: gettext.NullTranslations) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def speak(language: gettext.NullTranslations) -> None:
    """Change the language until the `speaking` block that this is in ends."""
    _spoken.set(language)


def spoken() -> gettext.NullTranslations:
    """For the key of a cache that holds words."""
    return _spoken.get()


@dataclass(frozen=True)
class Phrase:
    """A whole sentence or label. Call it with the values of its `{placeholders}`."""

    english: str

    def __call__(self, **facts: object) -> str:
        template = _spoken.get().gettext(self.english)
        return _filled(template, facts) if facts else template


@dataclass(frozen=True)
class Sense:
    """A phrase whose English has more than one meaning. `context` tells a translator which."""

    context: str
    english: str

    def __call__(self, **facts: object) -> str:
        template = _spoken.get().pgettext(self.context, self.english)
        return _filled(template, facts) if facts else template


@dataclass(frozen=True)
class Plural:
    """A phrase whose form depends on the number `{n}`."""

    one: str
    many: str

    def __call__(self, n: int, **facts: object) -> str:
        return _filled(_spoken.get().ngettext(self.one, self.many, n), {"n": n, **facts})


# Translators: change only the two marks, as in 12.345,6. A space must be a no-break one.
NUMBER = Sense("how a number is written", "12,345.6")


def grouped(number: int) -> str:
    """With its thousands marked, for a number that stands in no phrase."""
    return f"{_Numeral(number):,}"


@dataclass(frozen=True)
class _Numeral:
    value: float

    def __format__(self, spec: str) -> str:
        sample = NUMBER()
        return format(self.value, spec).translate({ord(","): sample[2], ord("."): sample[6]})


def _filled(template: str, facts: dict[str, object]) -> str:
    if _spoken.get() is not ENGLISH:
        for name, fact in facts.items():
            if isinstance(fact, float) or (isinstance(fact, int) and fact >= 1000):
                facts[name] = _Numeral(fact)
    return template.format_map(facts)
