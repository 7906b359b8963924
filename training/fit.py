"""
Fits the weights in solver/networks/, overwrites them, and records each in the manifest there.

    python -m training.fit solver [short-1 short-2 short-4 sure]
    python -m training.fit networks [4 2 1]
    python -m training.fit stages [4 2 1]
    python -m training.fit odds [4 2 1]

Every random choice is seeded. docs/training.md says what to measure afterwards.
"""

import argparse
import json
from itertools import pairwise

import numpy as np

from solver.networks.weights import calibration_file, network_file, solver_file
from training import FIRST_DEAL
from training.full_search import GOALS, SEED, evolve
from training.manifest import note_new_file
from training.networks.lessons import COURSES, STAGES
from training.networks.model import rounded, untrained
from training.networks.teaching import take_up, teach
from training.odds import calibrate

_FIT = "python -m training.fit"
_MEASURE_SOLVER = "python -m benchmarks.solver --first 20001 --deals 300"
_MEASURE_AUTO = "python -m benchmarks.fair_play --first 20001 --suits {} --deals 1000"
_MEASURE_ODDS = "python -m benchmarks.odds --first 20001 --suits {}"


def fit_solver(name: str) -> None:
    print(name, GOALS[name])
    terms = (f"  {json.dumps(term)}: {pair}" for term, pair in evolve(GOALS[name]).items())
    solver_file(name).write_text("{\n" + ",\n".join(terms) + "\n}\n", encoding="utf-8")
    note_new_file(
        solver_file(name),
        command=f"{_FIT} solver {name}",
        seed=f"{SEED}, on deals from {FIRST_DEAL}",
        measured_by=_MEASURE_SOLVER,
    )


def fit_network(name: str) -> None:
    suits = int(name)
    lessons, before = COURSES[suits], {later: mode for mode, later in pairwise(COURSES)}.get(suits)
    model = take_up(np.load(network_file(before)), lessons[0]) if before else untrained()
    for lesson in lessons:
        print(lesson, flush=True)
        model = teach(model, lesson)
    np.save(network_file(suits), rounded(model))
    note_new_file(
        network_file(suits),
        command=f"{_FIT} networks {suits}",
        seed=", ".join(str(lesson.seed) for lesson in lessons),
        measured_by=_MEASURE_AUTO.format(suits),
    )


def fit_stages(name: str) -> None:
    for lesson in STAGES[int(name)]:
        print(lesson, flush=True)
        model = take_up(np.load(network_file(lesson.suits)), lesson)
        path = network_file(lesson.suits, lesson.stage)
        np.save(path, rounded(teach(model, lesson)))
        note_new_file(
            path,
            command=f"{_FIT} stages {name}",
            seed=str(lesson.seed),
            measured_by=_MEASURE_AUTO.format(name),
        )


def fit_odds(name: str) -> None:
    path, fit = calibration_file(int(name)), json.dumps(calibrate(int(name)))
    print(name, fit)
    path.write_text(fit + "\n", encoding="utf-8")
    note_new_file(
        path,
        command=f"{_FIT} odds {name}",
        seed=f"each deal's number, from {FIRST_DEAL}",
        measured_by=_MEASURE_ODDS.format(name),
    )


_MODES = [str(suits) for suits in COURSES]
_FITTERS = {
    "solver": (fit_solver, list(GOALS)),
    "networks": (fit_network, _MODES),
    "stages": (fit_stages, [str(suits) for suits in STAGES]),
    "odds": (fit_odds, _MODES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the searches.")
    parser.add_argument("what", choices=_FITTERS)
    parser.add_argument("names", nargs="*", help=f"some of the modes, or of: {', '.join(GOALS)}")
    args = parser.parse_args()
    fit, names = _FITTERS[args.what]
    if unknown := set(args.names) - set(names):
        parser.error(f"no such weights: {', '.join(sorted(unknown))}")
    for name in names:
        if name in args.names or not args.names:
            fit(name)
    print("Now run `python -m training.recorded_deals`, and fill in the manifest's null strengths.")


if __name__ == "__main__":
    main()
