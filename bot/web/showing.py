"""A table as the page gets it: the cards in sight, the legal moves, and what is said."""

from bot.games.actions import RESTART
from bot.games.codes import Notice
from bot.games.table import Table
from bot.model.rounds import Kind, Outcome
from bot.web.asking import Json
from bot.web.blocks import ask, choice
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
# A screen reader would name them, and a machine with no emoji font would draw boxes.
_ORNAMENTS = "🎉✨🏆 "


def shown(table: Table) -> Json:
    view, hint, theme = table.view, table.hint, table.preferences.theme
    last = table.last_step.play if table.last_step and not table.undone else None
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
        "offers": _offers(table),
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
    lines = [line.lstrip(_ORNAMENTS) for line in captions.remarks(table)]
    if any(notice.code is Notice.WELCOME for notice in table.notices):
        lines.append(words.HOW_TO_MOVE())
    if table.stale:
        lines.insert(0, words.STALE())
    if table.refusal:
        lines.append(say(table.refusal))
    return " ".join(lines)


def _offers(table: Table) -> list[Json]:
    """What fits the state of the round, beside the controls that are always there."""
    offers, hint = [], table.hint
    if table.rewind:
        rewind = ask("rewind", table, moves=table.rewind)
        offers.append(choice(board.REWIND(table.rewind), rewind, "main"))
    elif table.finish:
        offers.append(choice(board.FINISH(moves=table.finish), ask("finish", table), "main"))
    elif hint and hint.useful and hint.length > 1:
        label = (board.PLAY_LINE if hint.winning else board.PLAY_PLAN)(moves=hint.length)
        offers.append(choice(label, ask("auto", table, whole=True)))
    if table.over or table.stuck:
        offers.append(choice(board.NEW_DEAL(), ask("new", table), "main"))
        if not table.over:
            offers.append(choice(board.RESTART(), ask("go", table, point=RESTART.point)))
        if table.can_undo and not table.in_contest:
            offers.append(choice(review.REVIEW(), ask("review", table)))
    if table.kind is Kind.PRACTICE:
        offers.append(choice(review.END_PRACTICE(), ask("end-practice")))
    elif table.replaced:
        offers.append(choice(board.MY_ROUND(), ask("look")))
    return offers
