"""Names and reads the fitted files. `training.fit` writes them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent
LATE_STAGES = {1: 3, 2: 4, 4: 2}
"""By mode. With fewer draws left than this, each number of them has a network of its own."""


def solver_file(name: str) -> Path:
    """`short-1`, `short-2` and `short-4` find short lines; `sure` finds a line most often."""
    return FOLDER / f"solver-{name}.json"


def network_file(suits: int, stage: int | None = None) -> Path:
    """The mode's network, or the one that it has for so many draws left."""
    return FOLDER / (f"network-{suits}.npy" if stage is None else f"network-{suits}-{stage}.npy")


def calibration_file(suits: int) -> Path:
    return FOLDER / f"odds-{suits}.json"


@cache
def calibration(suits: int) -> tuple[float, float]:
    """The slope and the offset that turn the network's cost into that of Auto's real odds."""
    fit = json.loads(calibration_file(suits).read_text(encoding="utf-8"))
    return fit["slope"], fit["offset"]


@cache
def solver_weights(name: str) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(solver_file(name).read_text(encoding="utf-8"))
    return weights


def stage_for(suits: int, draws: int) -> int | None:
    return draws if draws < LATE_STAGES[suits] else None


@cache
def network_weights(suits: int, stage: int | None = None) -> np.void:
    """A NETWORK record."""
    weights: np.void = np.load(network_file(suits, stage))[0]
    return weights
