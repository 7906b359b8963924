"""
Fits the weights in solver/search/fitted/, and overwrites them.

    python -m benchmarks.fit_weights solver [short-1 short-2 short-4 sure]
    python -m benchmarks.fit_weights networks [4 2 1]
    python -m benchmarks.fit_weights stages
    python -m benchmarks.fit_weights odds [4 2 1]

Every random choice is seeded. Afterwards, run benchmarks.solver or benchmarks.fair_play.
"""

import argparse
import json
from itertools import pairwise

import numpy as np

from benchmarks.fitting.calibrating import calibrate
from benchmarks.fitting.courses import COURSES, STAGES
from benchmarks.fitting.evolution import GOALS, evolve
from benchmarks.fitting.model import rounded, untrained
from benchmarks.fitting.training import take_up, teach
from solver.search.weights import calibration_file, network_file, solver_file


def fit_solver(name: str) -> None:
    print(name, GOALS[name])
    terms = (f"  {json.dumps(term)}: {pair}" for term, pair in evolve(GOALS[name]).items())
    solver_file(name).write_text("{\n" + ",\n".join(terms) + "\n}\n", encoding="utf-8")


def fit_network(name: str) -> None:
    suits = int(name)
    lessons, before = COURSES[suits], {later: mode for mode, later in pairwise(COURSES)}.get(suits)
    model = take_up(np.load(network_file(before)), lessons[0]) if before else untrained()
    for lesson in lessons:
        print(lesson, flush=True)
        model = teach(model, lesson)
    np.save(network_file(suits), rounded(model))


def fit_stages(name: str) -> None:
    for lesson in STAGES[int(name)]:
        print(lesson, flush=True)
        model = take_up(np.load(network_file(lesson.suits)), lesson)
        np.save(network_file(lesson.suits, lesson.stage), rounded(teach(model, lesson)))


def fit_odds(name: str) -> None:
    line = json.dumps(calibrate(int(name)))
    print(name, line)
    calibration_file(int(name)).write_text(line + "\n", encoding="utf-8")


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


if __name__ == "__main__":
    main()
