"""What each network is taught, lesson by lesson."""

from typing import NamedTuple

from training.networks.descent import DAMPING
from training.networks.selfplay import PlayStyle


class Lesson(NamedTuple):
    suits: int
    games: int
    style: PlayStyle
    rates: tuple[float, float]
    """The size of a step, at the start and at the end."""
    stage: int | None = None
    """If given, a game is only the part that has so many draws left."""
    damping: float = DAMPING
    emphasis: float = 1.0
    """Errors in the odds count so many times over. They are small in an easy or early stage."""

    @property
    def seed(self) -> list[int]:
        return [self.suits, self.games, self.style.width]


COURSES = {
    4: (
        Lesson(2, 5_000, PlayStyle(3, 2, comfort=0.1, sure=0.97), (1.5e-3, 1e-3)),
        Lesson(4, 30_000, PlayStyle(4, 3, comfort=0.1, sure=0.97), (1e-3, 7e-4)),
        Lesson(4, 40_000, PlayStyle(8, 3, comfort=0.05, sure=0.97), (7e-4, 5e-4)),
        Lesson(4, 60_000, PlayStyle(12, 3, comfort=0.05, sure=0.97), (5e-4, 2e-4)),
        Lesson(4, 16_000, PlayStyle(24, 4, comfort=0.03, sure=0.97), (2e-4, 4e-5)),
    ),
    2: (
        Lesson(2, 14_000, PlayStyle(6, 3, comfort=0.03, sure=0.98), (5e-4, 5e-5)),
        Lesson(2, 16_000, PlayStyle(12, 3, comfort=0.03, sure=0.98), (3e-4, 4e-5)),
        Lesson(2, 16_000, PlayStyle(4, 3, comfort=0.03, sure=0.98, carry=0.9), (9e-4, 7e-4)),
        Lesson(2, 30_000, PlayStyle(12, 3, comfort=0.03, sure=0.985, carry=0.7), (5e-4, 4e-5)),
    ),
    1: (
        Lesson(1, 16_000, PlayStyle(3, 3, comfort=0.03, sure=0.998, carry=0.9), (9e-4, 7e-4)),
        Lesson(1, 30_000, PlayStyle(8, 3, comfort=0.03, sure=0.999, carry=0.7), (5e-4, 4e-5)),
        Lesson(1, 50_000, PlayStyle(6, 3, comfort=0.03, sure=0.995, handicap=3), (6e-4, 4e-5)),
    ),
}
"""By mode. The first starts from nothing, and each other from the network of the one before."""

_LATE = PlayStyle(6, 3, comfort=0.02, sure=0.97, carry=0.7, draw_tries=12)


def _stages(suits: int, *plans: tuple[int, float]) -> tuple[Lesson, ...]:
    """From each stage's games and emphasis."""
    return tuple(
        Lesson(suits, games, _LATE, (1.2e-3, 5e-5), stage, damping=1.0, emphasis=emphasis)
        for stage, (games, emphasis) in enumerate(plans)
    )


STAGES = {
    4: _stages(4, (240_000, 1.0), (120_000, 2.0)),
    2: _stages(2, (240_000, 1.0), (120_000, 3.0), (105_000, 4.0), (75_000, 6.0)),
    1: _stages(1, (150_000, 1.5), (105_000, 4.0), (90_000, 8.0)),
}
"""By mode, the last stage first. Each starts from the mode's own network."""


class TableSource(NamedTuple):
    """How the tables are found from which a mode's late stages are played."""

    tables: int
    draws: int
    """The tables are those before so many last draws."""
    style: PlayStyle


TABLE_SOURCES = {
    4: TableSource(80_000, 4, PlayStyle(6, 3, comfort=0, sure=0.995)),
    2: TableSource(80_000, 4, PlayStyle(6, 3, comfort=0, sure=0.995)),
    1: TableSource(48_000, 3, PlayStyle(4, 3, comfort=0, sure=0.99)),
}
