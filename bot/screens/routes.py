"""Every verb that chat and the browser answer alike, and those of the browser alone."""

from bot.screens import (
    advice,
    browser_menu,
    deals,
    ending,
    help_pages,
    moderation,
    more,
    puzzles,
    races,
    review,
    second_try,
    settings,
    standings,
    statistics,
    steps,
    together,
)
from bot.screens.context import Context, Taps

SCREENS: Taps[Context] = Taps(
    advice.taps,
    deals.taps,
    help_pages.taps,
    moderation.taps,
    more.taps,
    races.taps,
    review.taps,
    second_try.taps,
    settings.taps,
    standings.taps,
    statistics.taps,
    steps.taps,
)

IN_BROWSER: Taps[Context] = SCREENS.overridden_by(
    browser_menu.taps, ending.taps, puzzles.taps, together.taps
)
