"""Who is playing, and how they like it."""

from dataclasses import dataclass
from enum import IntFlag


@dataclass(frozen=True)
class Actor:
    """Who acts, and where."""

    id: int
    name: str
    guild: int | None = None
    channels: tuple[int, ...] = ()
    """The channel and, for a thread, its parent."""
    interaction: int | None = None
    in_browser: bool = False
    moderator: bool = False
    in_terminal: bool = False


class Lesson(IntFlag):
    """What a newcomer's board explains, until they have done it once."""

    MOVE = 1
    DRAW = 2
    EMPTY_COLUMN = 4
    PILE = 8
    RUN = 16


NO_LESSON = Lesson(0)
EVERY_LESSON = ~NO_LESSON


@dataclass(frozen=True)
class Preferences:
    two_taps: bool = False
    four_colour: bool = False
    theme: str = "green"
    text_board: bool = False
    private_boards: bool = False
    colours_chosen: bool = False
    language: str = ""
    """The code of a language. Empty follows Discord or the browser."""
    suggestions: bool = True
    """Whether boards in chat mark good moves in green, which rules out a clean win."""

    def four_colour_for(self, suits: int) -> bool:
        return self.four_colour if self.colours_chosen else suits == 4
