"""What a worker does for each request. This loads Numba, so only a worker may import it."""

from engine.deals import deal
from engine.position import Position
from engine.tally import Tally
from solver.answers import Answer
from solver.full_search.rewinding import rewind
from solver.full_search.solving import solve
from solver.hints.contrasts import unmatched
from solver.hints.fair_search import FairSearch
from solver.hints.grades import grade
from solver.hints.odds import Judge
from solver.hints.plans import EFFORTS, Planner
from solver.hints.reviews import rate_line, review
from solver.slices import Sliced, within
from solver.workers.messages import (
    GradeRequest,
    HurriedRequest,
    RatingRequest,
    ReviewRequest,
    RewindRequest,
    SlicedRequest,
    SolveRequest,
)


def begin(judge: Judge, request: SlicedRequest) -> Sliced[object]:
    """Jobs can share one judge, since it keeps nothing from one slice to the next."""
    match request:
        case SolveRequest(position, seconds):
            return _search(position, seconds)
        case RewindRequest(earlier, seconds, lost):
            return rewind(_search, earlier, seconds, lost)
        case ReviewRequest(stretches):
            return review(judge, stretches)
        case RatingRequest(view, plays):
            return rate_line(judge, view, plays)
        case GradeRequest(start):
            return grade(judge, start)
        case HurriedRequest():
            return _hurried(judge, request)


def _hurried(judge: Judge, request: HurriedRequest) -> Sliced[object]:
    yield
    return judge.best_plan(request.view, request.width, request.move_cost).plan


def _search(position: Position, seconds: float) -> Sliced[Answer]:
    return within(solve(position), seconds)


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no player's search has to."""
    position = deal(1, 4)  # It has rival plans, so cards are imagined.
    Planner([EFFORTS[0]._replace(width=4, work=1)]).plans(position.view)
    search = FairSearch()
    search.set_view(position.view, 0)
    search.glances(search.start(), search.draw_decks(1))
    search.length_cost(search.start())
    next(solve(position))
    next(unmatched(position.view, Tally(1, 1, 1, 1)), None)
