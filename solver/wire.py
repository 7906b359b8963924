"""What the client and a worker say to each other: pickles over their pipes."""

import pickle
from dataclasses import dataclass
from typing import IO

from engine.moves import Play
from engine.position import Position
from engine.view import View
from solver.answers import Answer

Plans = list[tuple[Play, ...]]


@dataclass(frozen=True)
class Plan:
    """Asks for fair plans. It holds a view, so the worker never has the hidden cards."""

    view: View


@dataclass(frozen=True)
class Solve:
    position: Position
    seconds: float


@dataclass(frozen=True)
class Order:
    """Starts a job or, with no request, drops it."""

    job: int
    request: Plan | Solve | None


@dataclass(frozen=True)
class Report:
    job: int
    result: Plans | Answer


READY = "ready"
"""A worker's first message, once its code is compiled."""
Message = Order | Report | str


def send(pipe: IO[bytes], message: Message) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message | None:
    """The next message, or None once the other end has gone."""
    try:
        # Both ends of the pipe are this program.
        message: Message = pickle.load(pipe)  # noqa: S301
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        return None
    return message
