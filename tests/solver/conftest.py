from solver.workers.capacity import has_numba
from tests.solver.compiled import planner

__all__ = ["planner"]

if not has_numba():
    collect_ignore = ["test_odds.py", "test_planning.py", "test_rules.py", "test_solving.py"]
