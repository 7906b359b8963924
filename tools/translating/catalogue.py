"""From the phrases in the source to a .po file, and from that to a .mo file."""

from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
_KEYWORDS = {"Phrase": (1,), "Plural": (1, 2), "Sense": ((1, "c"), 2)}
_HEADER = """\
# Spiderbot, as its players read it.
# Made by a model, and not yet read by a native speaker."""
# A fixed date, so that a file changes only when its words do.
_DATE = datetime(2026, 1, 1, tzinfo=UTC)


def blank(code: str | None = None) -> Catalog:
    return Catalog(
        locale=code,
        header_comment=_HEADER,
        project="Spiderbot",
        version="1",
        msgid_bugs_address="none",
        creation_date=_DATE,
        revision_date=_DATE,
        last_translator="a model",
        language_team="none",
        fuzzy=False,
    )


@cache
def template() -> Catalog:
    """Every phrase, with the file that it is in and any comment that begins `Translators:`."""
    found = blank()
    for path in sorted([*ROOT.glob("bot/words/*.py"), *ROOT.glob("render/*.py")]):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        for _, english, comments, context in extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            found.add(english, None, place, auto_comments=comments, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(path: Path) -> Catalog:
    """The phrases of today, with the translations that the file has. It need not exist."""
    old, new = read(path) if path.exists() else blank(path.stem), blank(path.stem)
    if path.exists():
        new.header_comment, new.mime_headers = old.header_comment, old.mime_headers
    for phrase in template():
        if phrase.id:
            message = phrase.clone()
            message.string = ("",) * new.num_plurals if phrase.pluralizable else ""
            # Babel takes a % sign for a placeholder, and misses some in braces.
            message.flags.clear()
            known = old.get(phrase.id, phrase.context)
            if known and known.id == phrase.id:
                message.string, message.user_comments = known.string, known.user_comments
                message.flags |= known.flags & {"fuzzy"}
            new[message.id] = message
    return new


def as_po(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()
