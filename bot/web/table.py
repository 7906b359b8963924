"""A table as the page gets it: the cards in sight, the legal moves, and what is said."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.games.round.table import Played, Table
from bot.model.players import Lesson
from bot.model.rounds import Kind, Outcome
from bot.model.tabs import Holder
from bot.screens import races, together
from bot.screens.context import Context
from bot.screens.controls import Control, Verb, on
from bot.screens.ending import ending, ending_lines
from bot.screens.review import practice_buttons
from bot.screens.screen import Board, Button, Buttons, Screen, Style, isolated
from bot.screens.steps import shortcut_buttons
from bot.web.drawing import choice, image, request, sheet, unmarked
from bot.web.requests import LOOK, Json
from bot.words import board, browser_menu, captions, lessons, records, review
from bot.words import together as shared
from bot.words import web as words
from bot.words.reasons import say
from engine.cards import CARDS, KING, Card
from engine.gestures import as_one
from engine.moves import DRAW, Draw, Move, Play
from engine.piles import PileMove, pile_moves
from engine.view import View
from render.scene import DEFAULT_LOOK, THEMES, Look

_CODES = {card: code for code, card in CARDS.items()}


class Legal(NamedTuple):
    source: int
    target: int
    size: int
    pile: bool
    cost: int
    """In moves."""


async def shown(context: Context, table: Table) -> Json:
    view, live = table.view, not (table.over or table.paused)
    last = table.last_step.play if table.last_step and not table.news.undone else None
    panel = await ending(context, table)
    # A round that was running when its page went is running when the page is back.
    own_round = {"do": LOOK, "unpause": not table.paused}
    pause = Button(words.PAUSE(), on(table, Verb.PAUSE, True))
    return {
        "round": str(table.id),
        "revision": table.revision,
        "again": request(Control(Verb.BACK, subject=table.id)) if table.company else own_round,
        **_piles(view),
        **_marks(last, as_one(table.hint.play) if table.hint else None),
        **_looks(Look(table.preferences.theme, table.four_colour)),
        "steps": _frames(table.news.played),
        "movable": view.movable,
        "legal": legal(view, [*view.card_moves, *pile_moves(view)]) if live else [],
        "canDraw": view.can_draw and live,
        "canUndo": table.can_undo and live,
        "canRedo": table.can_redo and live,
        "canHelp": live and not table.in_contest,
        "over": table.over,
        "won": table.outcome is Outcome.WON,
        "score": table.score,
        "moves": table.moves,
        "seconds": table.seconds,
        "ticking": table.clock_runs_for > 0,
        "runsFor": table.clock_runs_for,
        "paused": table.paused,
        "pause": choice(pause) if table.can_pause and live and not table.stuck else None,
        "title": title(table),
        "ranking": "" if context.on_own_machine else _ranking(table),
        "said": _said(table),
        "offers": [choice(button) for button in _offers(table)],
        "race": [bar._asdict() for bar in races.bars(table)],
        "ending": panel and sheet(panel),
    }


def studied(screen: Screen, position: Board, name: str, revision: int) -> Json:
    """A puzzle's or a review's position, in the shape of any other table."""
    scene, view = position.scene, position.scene.view
    buttons = [button for part in screen.parts if isinstance(part, list) for button in part]
    buttons.append(Button(board.MY_ROUND(), Control(Verb.CURRENT)))
    return {
        "round": name,
        "revision": revision,
        "study": True,
        "again": request(position.again),
        **_piles(view),
        **_marks(scene.last.play if scene.last else None, scene.hint),
        **_looks(position.look),
        "steps": [],
        "movable": view.movable,
        "legal": legal(view, (move for move in position.moves if not isinstance(move, Draw))),
        "canDraw": DRAW in position.moves,
        "canUndo": position.undo is not None,
        **dict.fromkeys(("canRedo", "canHelp", "over", "won", "ticking"), False),
        "score": 0,
        "moves": scene.moves,
        "seconds": 0,
        "title": screen.title,
        "ranking": screen.subtitle,
        "said": _sentences(unmarked(part) for part in screen.parts if isinstance(part, str)),
        "offers": [choice(button) for button in buttons],
        "strip": position.strip and image(position.strip),
    }


def who(holder: Holder) -> str:
    """Who is signed in, and where their rounds count."""
    name = isolated(holder.actor.name or records.UNNAMED())
    if holder.actor.guild is None:
        return browser_menu.RANKS_NOWHERE(name=name)
    if holder.place:
        return browser_menu.RANKS_IN(name=name, server=isolated(holder.place))
    return browser_menu.RANKS_IN_A_SERVER(name=name)


def title(table: Table) -> str:
    parts = [shared.HEADING()] if table.company else []
    parts.append(captions.title(table.kind, table.suits))
    if table.grade:
        parts.append(review.GRADES[table.grade]())
    return " · ".join(filter(None, [*parts, captions.deal_name(table.number)]))


def legal(view: View, moves: Iterable[Move | PileMove]) -> list[Legal]:
    """
    By column. Cards' best place comes first: their own suit, another card, an empty column.

    It is a rule that any player knows. The engine's ranking would be help that nobody counted.
    """

    def order(move: Legal) -> tuple[int, ...]:
        onto = view.columns[move.target]
        other_suit = bool(onto) and onto[-1].suit is not view.columns[move.source][-move.size].suit
        return move.source, move.pile, not onto, other_suit, move.cost, move.target, -move.size

    listed = (
        Legal(*move[:3], True, len(move.moves))
        if isinstance(move, PileMove)
        else Legal(*move[:3], False, 1)
        for move in moves
    )
    return sorted(listed, key=order)


def _piles(view: View) -> Json:
    columns = [
        [None] * hidden + [_CODES[card] for card in pile]
        for hidden, pile in zip(view.hidden, view.columns, strict=True)
    ]
    return {"columns": columns, "draws": view.draws, "finished": view.finished}


def _frames(played: Sequence[Played]) -> list[Json]:
    """The positions on the way to the table's own. A finished run is seen whole before it goes."""
    frames = []
    for step, view in played:
        if step.finished:
            whole = _piles(view)
            whole["finished"] = view.finished[: -len(step.finished)]
            for column, suit in step.finished:
                if column in step.turned:
                    whole["columns"][column][-1] = None
                whole["columns"][column] += [_CODES[Card(n, suit)] for n in range(KING, 0, -1)]
            frames.append(whole)
        frames.append(_piles(view))
    return frames[:-1]


def _marks(last: Play | None, hint: Play | None) -> Json:
    return {
        "last": last[:3] if isinstance(last, Move) else None,
        "hint": hint and (hint[:3] if isinstance(hint, Move) else "draw"),
    }


def _looks(look: Look) -> Json:
    theme = look.theme if look.theme in THEMES else DEFAULT_LOOK.theme
    return {"theme": theme, "colours": 4 if look.four_colour else 2}


def _ranking(table: Table) -> str:
    if table.company:
        return shared.TAKE_TURNS() if table.company.take_turns else shared.ANYONE_MOVES()
    return captions.ranking(table)


def _said(table: Table) -> str:
    if table.paused:
        return words.PAUSED()
    # A screen reader would name emoji, and a machine with no font for them would draw boxes.
    in_panel = ending_lines(table)
    lines = [line for line in captions.remarks(table, emoji=False) if line not in in_panel]
    if table.company:
        lines += map(unmarked, together.lines(table, table.company))
    elif table.used_browser or lessons.due(table) is Lesson.MOVE:
        lines += lessons.in_browser(table)
    elif not (table.over or table.stuck or table.hint):  # they began in chat
        lines.append(words.HOW_TO_MOVE())
    if table.news.stale:
        lines.insert(0, shared.TOO_LATE() if table.company else words.STALE())
    if table.news.refusal:
        lines.append(say(table.news.refusal))
    return _sentences(lines)


def _sentences(lines: Iterable[str]) -> str:
    """Chat ends some lines with no full stop, so each needs a line of its own."""
    return "\n".join(filter(None, lines))


def _offers(table: Table) -> Buttons:
    """What fits the state of the round, beside the controls that are always there."""
    if table.paused:
        return [Button(board.RESUME(), on(table, Verb.PAUSE, False), Style.BLUE)]
    offers = shortcut_buttons(table) + together.agree_buttons(table)
    if not (table.over or table.stuck):  # then they are in the ending's panel
        offers += races.buttons(table)
    if table.company or (table.replaced and table.kind is not Kind.PRACTICE):
        offers.append(Button(board.MY_ROUND(), on(table, Verb.CURRENT)))
    return offers + practice_buttons(table)
