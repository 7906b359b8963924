"""The recorded deals, wins, rules and typed moves."""

import pytest

from engine import AmbiguousError, IllegalError, Position, Round, Status, UnreadableError
from engine.outlook import Outlook, looks_stuck, way_out
from tests.samples import RULES, WINS, load

TYPED = load("typed")
ERRORS = {"illegal": IllegalError, "ambiguous": AmbiguousError, "unreadable": UnreadableError}


def named(case):
    return case.get("name") or case.get("typed") or f"{case.get('suits')}-{case.get('deal')}"


@pytest.mark.parametrize("case", load("deals"), ids=named)
def test_a_number_always_gives_the_same_cards(case):
    assert str(Round.deal(int(case["deal"]), case["suits"]).position) == case["position"]


@pytest.mark.parametrize("case", WINS, ids=named)
def test_a_winning_line_wins(case):
    game = Round.deal(int(case["deal"]), case["suits"]).play(case["line"])
    assert (game.status, game.moves, game.score) == (Status.WON, case["moves"], case["score"])


@pytest.mark.parametrize("case", RULES, ids=named)
def test_the_rules(case):
    game = Round(Position.parse(case["position"]))
    if case["expect"] is None:
        with pytest.raises(IllegalError):
            game.play(case["moves"])
        return
    game = game.play(case["moves"])
    assert case["expect"] == {
        "position": str(game.position),
        "status": game.status,
        "moves": game.moves,
        "score": game.score,
        "runs": game.runs,
        "legal_moves": sorted(map(str, game.legal_moves)),
    }
    if "dead_end" in case:
        stuck = looks_stuck(game.view) and way_out(game.view).outlook is Outlook.DEAD_END
        assert stuck == case["dead_end"]


@pytest.mark.parametrize("case", TYPED["cases"], ids=named)
def test_moves_as_people_type_them(case):
    game = Round(Position.parse(TYPED["position"]))
    if "error" in case:
        with pytest.raises(ERRORS[case["error"]]):
            game.play(case["typed"])
    else:
        assert game.play(case["typed"]) == game.play(case["means"])
