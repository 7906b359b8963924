import pytest


@pytest.fixture(autouse=True)
def deal_one(monkeypatch, games, solver):
    """Every race is on deal 1, and the solver's plans are the last legal move."""

    async def one(suits, asker):
        return 1

    async def hurried_plan(view, *_, **__):
        solver.views.append(view)
        return tuple(view.legal_moves[-1:])

    solver.views, solver.hurried_plan = [], hurried_plan
    monkeypatch.setattr(games.contests, "secret_number", one)
