"""
The words that the page shows or speaks without asking first. It has none of its own.

Where a form depends on a number, the page gets a list with a form for each.
"""

from string import Formatter

from bot.web.requests import Json
from bot.words import board, browser_menu, gestures, guide, settings
from bot.words import web as words
from bot.words.languages import Language
from engine.cards import CARDS, Suit
from engine.position import FULL_STOCK
from engine.view import COLUMNS, RUNS_TO_WIN
from render.language import Phrase, Sense, speaking
from render.naming import listed, pile_name, suit_name

_MOST_HIDDEN = 5
_MOST_COVERING = 53

_PHRASES: dict[str, Phrase | Sense] = {
    "title": words.PAGE_TITLE,
    "connecting": words.CONNECTING,
    "offline": words.OFFLINE,
    "backOnline": words.BACK_ONLINE,
    "unconfirmed": words.UNCONFIRMED,
    "signedOut": words.SIGNED_OUT,
    "linkSpent": words.LINK_SPENT,
    "keyNeeded": words.KEY_NEEDED,
    "tooManyTabs": words.TOO_MANY_TABS,
    "erased": browser_menu.DATA_DELETED,
    "score": words.SCORE,
    "moves": words.MOVES,
    "time": words.TIME,
    "undo": board.UNDO,
    "redo": board.REDO,
    "hint": board.HINT,
    "auto": board.AUTO,
    "more": board.MORE,
    "newDeal": board.NEW_DEAL,
    "close": words.CLOSE,
    "won": words.YOU_WON,
    "table": words.TABLE,
    "tools": words.TOOLS,
    "keys": guide.BROWSER_KEYS,
    "column": words.COLUMN,
    "emptyColumn": words.EMPTY_COLUMN,
    "cannotLift": words.CANNOT_LIFT,
    "pickedUp": words.PICKED_UP,
    "pickedUpInVain": words.PICKED_UP_IN_VAIN,
    "putBack": words.PUT_BACK,
    "moved": words.MOVED,
    "turned": words.TURNED,
    "ends": words.ENDS,
    "gap": words.GAP,
    **gestures.ON_THE_PAGE,
    **settings.ON_THE_PAGE,
}


def vocabulary(language: Language) -> Json:
    with speaking(language.catalogue):
        return _words(language)


def _words(language: Language) -> Json:
    return {
        "language": language.tag,
        "comma": listed(("", "")),
        "phrases": {name: _unfilled(phrase) for name, phrase in _PHRASES.items()},
        "cards": {code: pile_name((card,)) for code, card in CARDS.items()},
        "runFinished": {suit: words.RUN_FINISHED(suit=suit_name(suit)) for suit in Suit},
        "faceDown": [words.FACE_DOWN(n) for n in range(_MOST_HIDDEN + 1)],
        "covered": [words.WITH_CARDS_ON_IT(n, card="{card}") for n in range(_MOST_COVERING + 1)],
        "stock": [words.STOCK(n) for n in range(FULL_STOCK // COLUMNS + 1)],
        "runs": [words.RUNS(n, all=RUNS_TO_WIN) for n in range(RUNS_TO_WIN + 1)],
    }


def _unfilled(phrase: Phrase | Sense) -> str:
    names = [name for _, name, _, _ in Formatter().parse(phrase.english) if name]
    return phrase(**{name: f"{{{name}}}" for name in names})
