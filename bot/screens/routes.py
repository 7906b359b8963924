"""Every verb that chat and the browser answer alike."""

from bot.screens import (
    advice,
    deals,
    help_pages,
    moderation,
    more,
    review,
    settings,
    standings,
    statistics,
    steps,
)
from bot.screens.context import Context, Taps

SCREENS: Taps[Context] = Taps(
    advice.taps,
    deals.taps,
    help_pages.taps,
    moderation.taps,
    more.taps,
    review.taps,
    settings.taps,
    standings.taps,
    statistics.taps,
    steps.taps,
)
