"""
Brings a language's .po file up to date with the source, compiles it, and says what is wrong.

    .venv/bin/python -m tools.translating de          one language, which is started if it is new
    .venv/bin/python -m tools.translating             all of them
    .venv/bin/python -m tools.translating de --rows   also the width of each crowded row of buttons
"""

import argparse
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import PoFileError

from bot.words.languages import CATALOGUES, load
from render.language import ENGLISH
from tools.translating.budgets import budget
from tools.translating.catalogue import as_mo, as_po, updated
from tools.translating.checks import problems, rows

_SHOWN = 60


def refresh(path: Path) -> list[str]:
    catalogue = updated(path)
    for message in catalogue:
        if message.id and (message.context == "button" or budget(message) < 100):
            message.auto_comments.append(f"At most {budget(message)} wide.")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(as_po(catalogue))
    found = problems(catalogue)
    # A wrong placeholder would fail in front of a player, so only a sound file is compiled.
    if not found:
        path.with_suffix(".mo").write_bytes(as_mo(catalogue))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description="Update, check and compile catalogues.")
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as de or pt_BR")
    parser.add_argument("--rows", action="store_true", help="list the crowded rows of buttons")
    arguments, failed = parser.parse_args(), False
    for code in arguments.codes or sorted(path.stem for path in CATALOGUES.glob("*.po")):
        try:
            path = CATALOGUES / f"{Locale.parse(code.replace('-', '_'))}.po"
            found = refresh(path)
        except (ValueError, UnknownLocaleError, PoFileError) as error:
            print(f"{code}: {error}", file=sys.stderr)
            return 2
        if arguments.rows:
            compiled = path.with_suffix(".mo")
            language = load(compiled).catalogue if compiled.exists() else ENGLISH
            print(*(line for line, _ in rows(language)), sep="\n")
        state = f"{len(found)} to put right, so not compiled" if found else "complete, and compiled"
        print(*found[:_SHOWN], f"{path.name}: {state}.", sep="\n")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
