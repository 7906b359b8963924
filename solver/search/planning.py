"""Fair plans: what to play next, from the visible cards alone."""

import numpy as np

from engine.moves import DRAW, Play
from engine.view import View
from solver.search.beam import WORST
from solver.search.encoding import read_line, write_view
from solver.search.foresight import FORESIGHT, NETWORK, look_ahead
from solver.search.weights import network_weights

_PLANS = 4
_WIDTH, _PATIENCE = 64, 4


class Planner:
    """Holds the search's memory. No plan depends on those before it."""

    def __init__(self) -> None:
        self._memory = np.zeros(1, FORESIGHT)
        self._state = self._memory[0]

    def plans(self, view: View) -> list[tuple[Play, ...]]:
        """The best plans, best first, each with a different first play."""
        state = self._state
        self._memory["network"] = network_weights(view.suits).view(NETWORK)
        write_view(view, state["layout"])
        look_ahead(self._memory, _WIDTH, _PATIENCE)
        costs = state["costs"][: state["openings"]]
        best = [at for at in np.argsort(costs, kind="stable")[:_PLANS] if costs[at] < WORST]
        plans = []
        for at in best:
            node = state["ends"][at]
            columns = state["store"]["columns"][node["columns"]]
            turned = ((columns["low"] == 0) & (columns["cards"] > 0)).any()
            line = read_line(state["trail"], node)
            plans.append(line if turned or not view.draws else (*line, DRAW))
        plans = plans or [read_line(state["trail"], state["tidiest"])]
        return [plan for plan in plans if plan]
