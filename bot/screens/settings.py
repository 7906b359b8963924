"""A player's settings, and deleting their data."""

import zlib
from dataclasses import replace

from bot.games.players.profiles import Profile
from bot.screens.context import Context, Taps
from bot.screens.controls import FLAG, ID, Control, Verb, language_code, language_number
from bot.screens.screen import Button, Menu, Option, Part, Screen, Style, confirm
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
}
_IN_BROWSER = ("four_colour",)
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
    player, in_browser = context.actor.id, context.actor.in_browser
    chosen = profile.preferences
    chosen = replace(chosen, four_colour=chosen.four_colour_for(profile.last_suits))
    switches = []
    for index, (name, states) in enumerate(_SWITCHES.items()):
        if name in _IN_BROWSER or not in_browser:
            now = getattr(chosen, name)
            control = Control(Verb.SWITCH, player, args=(index, not now))
            switches.append(Button(states[now](), control))
    themes = [
        Option(words.THEMES[key](), [number], chosen=key == chosen.theme)
        for number, key in _THEMES.items()
    ]
    automatic = words.AS_IN_BROWSER() if in_browser else words.AS_IN_DISCORD()
    names = {"": automatic} | {code: one.name for code, one in LANGUAGES.items()}
    # The globe shows the way back to someone who has chosen a language that they cannot read.
    globe = "" if in_browser else "🌐 "
    languages = [
        Option(globe + name, [language_number(code)], chosen=code == chosen.language)
        for code, name in names.items()
    ]
    parts: list[Part] = [
        words.HOW_TO_CHANGE(),
        switches[:2],
        switches[2:],
        Menu(words.THEME(), Control(Verb.THEME, player), themes),
        Menu(words.LANGUAGE(), Control(Verb.LANGUAGE, player), languages),
    ]
    if not in_browser:
        parts.append([Button(words.SHOW_BOARD(), Control(Verb.BRING, player), Style.BLUE)])
    return Screen(words.TITLE(), parts)
