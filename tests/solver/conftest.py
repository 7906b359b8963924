from tests.solver.compiled import planner

__all__ = ["planner"]
