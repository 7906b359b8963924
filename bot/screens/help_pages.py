"""Help: the rules, the controls, the marks on chat's picture, the modes and a strategy guide."""

from bot.model.rounds import FREE_HELPS
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb
from bot.screens.screen import (
    Button,
    Items,
    Menu,
    Option,
    Part,
    Picture,
    Screen,
    Style,
    position_picture,
)
from bot.words import guide as words
from bot.words import strategy
from render.diagram import diagram, excerpt, legend
from render.language import Phrase
from render.scene import Look, Scene

taps: Taps[Context] = Taps()

# Posted buttons hold a page's number, so new pages go at the end.
_RULES, _CONTROLS, _MODES, _TIPS, _COMPETE, _TABLE = range(6)
_TIP_PAGES = range(100, 100 + len(strategy.TIPS))
_TITLES = (words.RULES, words.CONTROLS, words.MODES, words.TIPS, words.COMPETE, words.TABLE)
_IN_CHAT: dict[int, tuple[Phrase, ...]] = {
    _RULES: (words.GOAL, *words.RULES_LINES, words.HOW_TO_START),
    _CONTROLS: words.CONTROLS_LINES,
    _TABLE: words.TABLE_LINES,
    _MODES: (*words.MODES_LINES, *words.OTHER_GAMES_LINES),
    _TIPS: words.TIPS_LINES,
    _COMPETE: words.COMPETE_LINES,
}
_IN_BROWSER: dict[int, tuple[Phrase, ...]] = {
    _RULES: (words.GOAL, *words.RULES_LINES),
    _CONTROLS: (*words.BROWSER_CONTROLS_LINES, words.BROWSER_KEYS),
    _MODES: words.MODES_LINES,
    _TIPS: words.TIPS_LINES,
}


@taps.on(Verb.HELP)
async def tap_help(context: Context, control: Control) -> None:
    page = control.arg(0, (*_pages(context), *_TIP_PAGES), _RULES)
    await show_help(context, page, in_place=control.flag(1))


async def show_help(context: Context, page: int = _RULES, *, in_place: bool = False) -> None:
    preferences = (await context.games.profiles.get(context.actor)).preferences
    parts: list[Part]
    if page in _TIP_PAGES:
        tip = strategy.TIPS[_TIP_PAGES.index(page)]
        scene = Scene(excerpt(tip.columns), hint=tip.move, bare=True)
        look = Look(preferences.theme, preferences.four_colour_for(scene.view.suits))
        shown = position_picture(scene, look, diagram)
        title, parts = tip.title(), [tip.advice(), tip.example(), shown]
    else:
        first, *items = (line(helps=FREE_HELPS) for line in _pages(context)[page])
        if page == _CONTROLS and context.games.browsing.address and not context.actor.in_browser:
            items.append(words.IN_A_BROWSER())
        if page == _TIPS:
            items = [*(f"**{tip.title()}**" for tip in strategy.TIPS), *items]
        title, parts = _TITLES[page](), [first, Items(items)]
    if page == _TABLE:
        look = Look(preferences.theme, preferences.four_colour)
        parts.append(Picture("marks.png", lambda: legend(look), words.MARKS_PICTURED()))
    await context.show(Screen(title, [*parts, *_ways_on(context, page)]), in_place=in_place)


def tip_control(player: int, tip: strategy.Tip) -> Control:
    return Control(Verb.HELP, player, args=(_TIP_PAGES[strategy.TIPS.index(tip)],))


def _pages(context: Context) -> dict[int, tuple[Phrase, ...]]:
    return _IN_BROWSER if context.actor.in_browser else _IN_CHAT


def _ways_on(context: Context, page: int) -> list[Part]:
    turn = Control(Verb.HELP, context.actor.id)
    lit = _TIPS if page in _TIP_PAGES else page
    tabs = [
        Button(_TITLES[tab](), turn.with_args(tab, True), Style.BLUE if tab == lit else Style.GREY)
        for tab in _pages(context)
    ]
    parts: list[Part] = [tabs[: len(tabs) // 2], tabs[len(tabs) // 2 :]]
    if lit == _TIPS:
        tips = [
            Option(tip.title(), (other, True), chosen=other == page)
            for other, tip in zip(_TIP_PAGES, strategy.TIPS, strict=True)
        ]
        following = page + 1 if page in _TIP_PAGES else _TIP_PAGES[0]
        onwards = Button(
            words.NEXT_TIP(), turn.with_args(following, True), on=following in _TIP_PAGES
        )
        parts += [Menu(words.LESSONS(), turn, tips), [onwards]]
    return parts
