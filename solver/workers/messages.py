"""What the client and a worker say to each other: pickles over their pipes."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import IO

from engine.moves import Play
from engine.position import Position
from engine.view import View
from solver.stretches import Stretch

Plans = list[tuple[Play, ...]]


@dataclass(frozen=True)
class PlanRequest:
    """Asks for fair plans. It holds a view, so the worker never has the hidden cards."""

    view: View


@dataclass(frozen=True)
class SolveRequest:
    position: Position
    seconds: float


@dataclass(frozen=True)
class RewindRequest:
    earlier: Sequence[Position]
    seconds: float
    lost: bool


@dataclass(frozen=True)
class ReviewRequest:
    """It holds only views, so no card that was still hidden can sway the review."""

    stretches: Sequence[Stretch]


@dataclass(frozen=True)
class RatingRequest:
    """Asks for the odds after some plays. It holds only a view."""

    view: View
    plays: tuple[Play, ...]


@dataclass(frozen=True)
class GradeRequest:
    start: Position


@dataclass(frozen=True)
class HurriedRequest:
    """Asks for one fair plan that counts its moves. It holds only a view."""

    view: View
    width: int
    move_cost: float


SlicedRequest = (
    SolveRequest | RewindRequest | ReviewRequest | RatingRequest | GradeRequest | HurriedRequest
)
"""A search that is made a moment at a time, so that a more urgent one can pass it."""


class Urgency(IntEnum):
    """The most urgent comes first."""

    HINT = 0
    SHORT = 1
    LONG = 2
    BACKGROUND = 3


@dataclass(frozen=True)
class JobOrder:
    """Starts a job or, with no request, drops it."""

    job: int
    urgency: Urgency
    request: PlanRequest | SlicedRequest | None


@dataclass(frozen=True)
class JobReport:
    job: int
    result: object


READY = "ready"
"""A worker's first message, once its code is compiled."""
PipeMessage = JobOrder | JobReport | str


def send(pipe: IO[bytes], message: PipeMessage) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> PipeMessage | None:
    """The next message, or None once the other end has gone."""
    try:
        # Both ends of the pipe are this program.
        message: PipeMessage = pickle.load(pipe)  # noqa: S301
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        return None
    return message
