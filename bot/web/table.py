"""A table as the page gets it: the cards in sight, the legal moves, and what is said."""

from bot.games.codes import Notice
from bot.games.round.table import Table
from bot.model.rounds import Kind, Outcome
from bot.screens.controls import Verb, on
from bot.screens.deals import new_deal_button
from bot.screens.review import practice_buttons, review_buttons
from bot.screens.screen import Button, Buttons, Style
from bot.screens.steps import restart_button, shortcut_buttons
from bot.web.drawing import choice
from bot.web.requests import Json
from bot.words import board, captions, review
from bot.words import web as words
from bot.words.reasons import say
from engine.cards import CARDS
from engine.moves import Move
from engine.piles import pile_moves
from engine.ranking import ranked
from engine.view import View
from render.scene import DEFAULT_LOOK, THEMES

_CODES = {card: code for code, card in CARDS.items()}


def shown(table: Table) -> Json:
    view, hint, theme = table.view, table.hint, table.preferences.theme
    last = table.last_step.play if table.last_step and not table.news.undone else None
    return {
        "round": str(table.id),
        "revision": table.revision,
        "columns": [
            [None] * hidden + [_CODES[card] for card in pile]
            for hidden, pile in zip(view.hidden, view.columns, strict=True)
        ],
        "movable": view.movable,
        "draws": view.draws,
        "finished": view.finished,
        "legal": [] if table.over else _legal(view),
        "canDraw": view.can_draw and not table.over,
        "canUndo": table.can_undo and not table.over,
        "canRedo": table.can_redo and not table.over,
        "canHelp": not (table.in_contest or table.over),
        "over": table.over,
        "won": table.outcome is Outcome.WON,
        "last": last[:3] if isinstance(last, Move) else None,
        "hint": hint and (hint.play[:3] if isinstance(hint.play, Move) else "draw"),
        "score": table.score,
        "moves": table.moves,
        "seconds": table.seconds,
        "title": title(table),
        "ranking": captions.ranking(table),
        "said": _said(table),
        "offers": [choice(button) for button in _offers(table)],
        "theme": theme if theme in THEMES else DEFAULT_LOOK.theme,
        "colours": 4 if table.four_colour else 2,
    }


def title(table: Table) -> str:
    parts = [captions.title(table.kind, table.suits)]
    if table.grade:
        parts.append(review.GRADES[table.grade]())
    return " · ".join([*parts, captions.deal_name(table.number)])


def _legal(view: View) -> list[tuple[int, int, int, bool]]:
    """Source, target, size, and whether it is a pile move. Cards' best place comes first."""
    piles = sorted(pile_moves(view), key=lambda p: (not view.columns[p.target], len(p.moves)))
    return [
        *((move.source, move.target, move.size, False) for move in ranked(view)),
        *((pile.source, pile.target, pile.size, True) for pile in piles),
    ]


def _said(table: Table) -> str:
    # A screen reader would name emoji, and a machine with no font for them would draw boxes.
    lines = list(captions.remarks(table, emoji=False))
    if any(notice.code is Notice.WELCOME for notice in table.news.notices):
        lines.append(words.HOW_TO_MOVE())
    if table.news.stale:
        lines.insert(0, words.STALE())
    if table.news.refusal:
        lines.append(say(table.news.refusal))
    return " ".join(lines)


def _offers(table: Table) -> Buttons:
    """What fits the state of the round, beside the controls that are always there."""
    offers = shortcut_buttons(table)
    if table.over or table.stuck:
        offers.append(new_deal_button(table, Style.BLUE))
        if not table.over:
            offers.append(restart_button(table))
        offers += review_buttons(table)
    if table.replaced and table.kind is not Kind.PRACTICE:
        offers.append(Button(board.MY_ROUND(), on(table, Verb.CURRENT)))
    return offers + practice_buttons(table)
