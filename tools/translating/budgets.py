"""How long each translation may be."""

import re
import unicodedata

from babel.messages import Message

# Buttons that stand side by side, three or more, by their English labels.
PLAYING = ("Draw ({draws})", "Undo", "Hint", "Auto", "More")
_MIDDLES = (
    *(("Hint", fourth) for fourth in ("Auto", "Redo", "Browser", "Play plan ({moves})")),
    ("Play line ({moves})", "Auto"),
    *(
        (third, fourth)
        for third in ("Standings", "I'm done")
        for fourth in ("Redo", "Browser", "Go to…")
    ),
    *(("Result", fourth) for fourth in ("Auto", "Redo", "Browser")),
)
ROWS = (
    PLAYING,
    *(
        (first, "Undo", *middle, "More")
        for first in ("Draw ({draws})", "Finish ({moves})", "Review")
        for middle in _MIDDLES
    ),
    *((first, "Undo", "Hint", "Redo", "Agree") for first in ("Draw ({draws})", "Finish ({moves})")),
    ("New deal", "Restart", "Go to…", "Redo"),
    ("Bring to bottom", "Continue in DMs", "Auto"),
    *(
        ("Type moves", "Can I still win?", last)
        for last in ("Show deal number", "Share", "End practice")
    ),
    ("Settings", "Help", "Open in browser", "Back"),
    *(("Can I still win?", "Review", last) for last in ("Standings", "End practice")),
    ("New deal", "Play this deal", "Review", "My current round"),
    ("New deal", "Play this deal", "Review", "End practice"),
    ("◀ Step", "Step ▶", "Practise here"),
    ("◀◀ Jump", "◀ Step", "Step ▶", "Jump ▶▶"),
    ("{place} · Move {move}",) * 3,
    ("Try again", "First move", "Show answer"),
    ("Next move", "Try again", "Next puzzle"),
    ("Join", "Start", "Leave"),
    ("Casual", "Skilled", "Expert"),
    ("Join", "Standings", "Previous", "Next"),
)
_PLAYING_WIDTH = 32
_ROW_WIDTH, _PADDING = 60, 4

_BY_CONTEXT = {
    "a page of help": 16,  # three to a row
    "above the table": 9,
    "counter": 9,
    "a column's button": 6,
    "across the table": 40,
    "on the statistics card": 17,
    "the label of a text box": 45,
    "what a move does": 80,
}
_BY_FILE = {"bot/words/commands.py": 100}
_BY_ENGLISH = {"From and to for each move; d draws, u undoes and r redoes.": 100}
_MENU_ROOM, _PAGE_ROOM = 100, 1700
ON_BUTTONS = ("button", "a page of help")


def width(text: str) -> int:
    """Wide characters count double, and a placeholder as two digits."""
    text = re.sub(r"\{[^}]*\}", "00", text)
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def row_budget(buttons: int) -> int:
    """For all of its labels together. Discord gives no figure: this is the widest in English."""
    return _ROW_WIDTH - _PADDING * buttons


def budget_of_row(row: tuple[str, ...]) -> int:
    return _PLAYING_WIDTH if row == PLAYING else row_budget(len(row))


def budget(phrase: Message) -> int:
    """The greatest width of one translation."""
    english = phrase.id if isinstance(phrase.id, str) else phrase.id[1]
    if phrase.context == "button":
        return max(row_budget(2) // 2 - 2, width(english))
    known = [
        _BY_CONTEXT.get(phrase.context or ""),
        _BY_ENGLISH.get(english),
        *(_BY_FILE.get(file) for file, _ in phrase.locations),
    ]
    # Whatever is short in English may be in a menu; the rest share a message's 2,000 characters.
    usual = min(_PAGE_ROOM, max(_MENU_ROOM, width(english) * 7 // 4))
    return min(filter(None, known), default=usual)
