"""A typed line, in which a language's own words stand beside draw, undo and redo."""

import re
import unicodedata

from bot.games.limits import LINE_LENGTH
from bot.games.round.actions import PlaySteps, typed
from render.language import Sense

# Translators: single words with commas between, such as "robar, repartir". Case is ignored.
_DRAW = Sense("words that a player may type", "draw")
_UNDO = Sense("words that a player may type", "undo")
_REDO = Sense("words that a player may type", "redo")
_LETTER = r"[^\W\d_]"


def own_words() -> dict[str, str]:
    """The English for each word of the language that is being spoken."""
    return {
        word: sense.english
        for sense in (_DRAW, _UNDO, _REDO)
        for word in re.split(r"\s*[,、]\s*", _folded(sense()).strip())
    }


def read_typed(line: str) -> PlaySteps:
    words = {word: english for word, english in own_words().items() if word != english}
    if words and len(line) <= LINE_LENGTH:
        one = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        # Words may touch, since Japanese has no spaces, but are not found inside longer ones.
        several = rf"(?<!{_LETTER})(?:{one})+(?=x\d|(?!{_LETTER}))"
        line = re.sub(
            several, lambda run: re.sub(one, lambda m: words[m[0]], run[0]), _folded(line)
        )
    return typed(line)


def begins_draw(text: str) -> bool:
    return any(
        english == _DRAW.english and word.startswith(_folded(text))
        for word, english in own_words().items()
    )


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
