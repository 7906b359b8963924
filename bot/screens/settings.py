"""A player's settings, and deleting their data."""

import zlib
from dataclasses import replace

from bot.games.players.profiles import Profile
from bot.model.players import Preferences
from bot.screens.context import Context, Taps
from bot.screens.controls import FLAG, ID, Control, Verb, language_code, language_number
from bot.screens.screen import Button, Menu, Note, Option, Screen, Style, confirm
from bot.words import settings as words
from bot.words.languages import LANGUAGES
from render.scene import THEMES

taps: Taps[Context] = Taps()

# Posted buttons hold a switch as its place here, so add new ones at the end.
_SWITCHES = {
    "two_taps": (words.ONE_TAP, words.TWO_TAPS),
    "four_colour": (words.CLASSIC, words.FOUR_COLOURS),
    "text_board": (words.PICTURE, words.TEXT),
    "private_boards": (words.EVERYONE, words.ONLY_ME),
    "suggestions": (words.NO_SUGGESTIONS, words.SUGGESTIONS),
}
# A number for each theme that stays the same when others are added.
_THEMES = {zlib.crc32(key.encode()): key for key in THEMES}


@taps.on(Verb.SETTINGS)
async def tap_settings(context: Context, control: Control) -> None:
    await show_settings(context)


async def show_settings(context: Context) -> None:
    await context.show(
        _settings(context, await context.games.profiles.get(context.actor)), in_place=False
    )


@taps.on(Verb.SWITCH, Verb.THEME, Verb.LANGUAGE)
async def tap_change(context: Context, control: Control) -> None:
    change: dict[str, bool | str]
    if control.verb is Verb.THEME:
        change = {"theme": _THEMES[control.arg(0, _THEMES)]}
    elif control.verb is Verb.LANGUAGE:
        change = {"language": language_code(control.arg(0, ID))}
    else:
        name = list(_SWITCHES)[control.arg(0, range(len(_SWITCHES)))]
        change = {name: bool(control.arg(1, FLAG))}
    profile = await context.games.profiles.set(context.actor, **change)
    context.speak(profile.preferences.language)
    await context.show(_settings(context, profile))


@taps.on(Verb.ERASE)
async def tap_erase(context: Context, control: Control) -> None:
    player = context.actor.id
    if control.flag(0):
        await context.erase()
        await context.show(Screen("", [words.DELETED()]))
        return
    keep, agreed = Button(words.KEEP_DATA(), Control(Verb.CANCEL, player)), control.with_args(True)
    question = confirm("", words.ASK_DELETE(), keep, words.DELETE_FOR_GOOD(), agreed)
    await context.show(question, in_place=False)


def _settings(context: Context, profile: Profile) -> Screen:
    chosen = profile.preferences
    chosen = replace(chosen, four_colour=chosen.four_colour_for(profile.last_suits))
    return (_in_browser if context.actor.in_browser else _in_chat)(context.actor.id, chosen)


def _in_chat(player: int, chosen: Preferences) -> Screen:
    switches = []
    for index, (name, states) in enumerate(_SWITCHES.items()):
        now = getattr(chosen, name)
        switches.append(Button(states[now](), Control(Verb.SWITCH, player, args=(index, not now))))
    themes = [
        Option(words.THEMES[key](), [number], chosen=key == chosen.theme)
        for number, key in _THEMES.items()
    ]
    back = Button(words.SHOW_BOARD(), Control(Verb.BRING, player), Style.BLUE)
    return Screen(
        words.TITLE(),
        [
            words.HOW_TO_CHANGE(),
            Note(words.CLEAN_WINS()),
            switches[:2],
            switches[2:4],
            Menu(words.THEME(), Control(Verb.THEME, player), themes),
            # The globe shows the way back from a language that the player cannot read.
            _languages(player, chosen, words.AS_IN_DISCORD(), mark="🌐 "),
            [*switches[4:], back],
        ],
    )


def _in_browser(player: int, chosen: Preferences) -> Screen:
    """Every choice is in sight, under a heading and with a sample."""

    def swatch(theme: str, four_colour: bool) -> str:
        return f"{theme} {4 if four_colour else 2}"

    themes = [
        Option(
            words.THEME_NAMES[key](),
            [number],
            chosen=key == chosen.theme,
            swatch=swatch(key, chosen.four_colour),
        )
        for number, key in _THEMES.items()
    ]
    suits = [
        Option(name(), [four], chosen=four == chosen.four_colour, swatch=swatch(chosen.theme, four))
        for four, name in words.COLOURS.items()
    ]
    colours = Control(Verb.SWITCH, player, args=(list(_SWITCHES).index("four_colour"),))
    menus = [
        Menu(words.THEME(), Control(Verb.THEME, player), themes),
        Menu(words.SUITS(), colours, suits),
        _languages(player, chosen, words.AUTOMATIC()),
    ]
    return Screen(words.TITLE(), menus, with_device_settings=True)


def _languages(player: int, chosen: Preferences, automatic: str, mark: str = "") -> Menu:
    names = {"": automatic} | {code: one.name for code, one in LANGUAGES.items()}
    options = [
        Option(mark + name, [language_number(code)], chosen=code == chosen.language)
        for code, name in names.items()
    ]
    return Menu(words.LANGUAGE(), Control(Verb.LANGUAGE, player), options)
