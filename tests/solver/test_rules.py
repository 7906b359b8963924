"""The compiled rules agree with the engine's."""

import random
from collections import Counter

import numpy as np
import pytest

from engine import Position, Round
from engine.moves import DRAW
from solver.compiled.beam import WORST
from solver.compiled.columns import EMPTY
from solver.compiled.compiling import allocate
from solver.compiled.encoding import card_code, read_play, write_position, write_view
from solver.compiled.rules import EVERY
from solver.full_search import kernels
from solver.hints.kernels import ENDS, FAIR_SEARCH, imagine, look_ahead
from solver.hints.pile_moves import SWAP, single_moves
from solver.networks.weights import network_weights
from tests.samples import RULES, wander, winning_line
from tests.solver.endings import ending, replay

pytestmark = pytest.mark.usefixtures("planner")

# Lifting the 5 uncovers a whole run, which only a typed position can hold.
COVERED_RUN = (
    "9h KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS 5H / 6H / KH QH JH TH / 8H 7H / 4H 3H 2H AH"
    " / - / - / - / - / - | -"
)


@pytest.fixture(scope="module")
def positions():
    """From real games, from endings with many gaps, and from the recorded corner cases."""
    games = [game.position for seed in range(8) for game in list(wander(seed))[seed % 3 :: 3]]
    endings = [ending(seed, runs=(1, 2)) for seed in range(20)]
    cases = [Position.parse(text) for text in (COVERED_RUN, *(case["position"] for case in RULES))]
    return games + endings + cases


def cards_of(store, number):
    cards = []
    while number != EMPTY:
        low, high, suit, down, number = store[number].item()
        cards += [(suit << 4 | rank, bool(down)) for rank in range(low, high + 1)]
    return cards[::-1]


def successors(memory, position):
    """Each play that the search makes from here, with the cards of the columns after it."""
    state, lanes = memory[0], memory[0]["lanes"]
    write_position(position, state["layout"])
    kernels.begin(memory, 8192)
    lanes["nodes"][0, 0], lanes["heap"][0, 0] = state["child"], 0
    lanes["size"], lanes["width"], lanes["bar"] = (1, 0, 0, 0), 1000, WORST
    state["draws"], state["salts"] = position.view.draws, 3 ** np.arange(1, 11)
    state["seen"]["mask"], state["seen"]["keys"][:4096] = 4095, 0
    kernels.advance(memory, 0, 1, EVERY, 1000)
    store = state["store"]["columns"][["low", "high", "suit", "down", "under"]]
    return {
        read_play(int(node["play"])): [cards_of(store, number) for number in node["columns"]]
        for lane in (1, kernels.DRAWN)
        for node in lanes["nodes"][lane, : lanes["size"][lane]]
    }


def test_the_solver_has_the_engines_moves_and_they_lead_to_the_same_cards(positions):
    memory, met = allocate(kernels.FULL_SEARCH), Counter()
    for position in positions:
        expected = {}
        for play in position.view.legal_moves:
            after, step = position.apply(play)
            expected[play if play is DRAW else play._replace(fills=False)] = [
                [(card_code(card), at < len(down)) for at, card in enumerate(down + up)]
                for down, up in zip(after.down, after.up, strict=True)
            ]
            met[play is DRAW, bool(step.finished), bool(step.turned)] += 1
        assert successors(memory, position) == expected, str(position)
    assert len(met) >= 6  # moves and draws, that finish runs and turn cards or do not


def along_a_win(suits):
    game = Round.deal(1, suits)
    for move in winning_line(suits):
        yield game.position
        game = game.play(move)


def test_a_plans_single_moves_and_the_true_cards_give_the_table_that_the_engine_does(positions):
    """The search takes shifts and swaps whole, and the engine takes them move by move."""
    real, imagined, expected = (allocate(FAIR_SEARCH) for _ in range(3))
    state, checked = real[0], Counter()
    real["rater"]["network"] = network_weights(4)
    for position in (*positions, *along_a_win(2), *along_a_win(4)):
        write_view(position.view, state["layout"])
        look_ahead(real, 6, 3, 30)
        ends = state["lanes"][ENDS]
        if state["all_cards_show"] or not ends["size"]:
            continue
        end = ends["nodes"][random.Random(str(position)).randrange(ends["size"]) :]
        codes, node = [], end[0]
        while node["play"]:
            codes.insert(0, int(node["play"]))
            node = state["trail"][node["parent"]]
        line = single_moves(position.view, codes)
        after = replay(position, line)
        draw = after.view.hidden == position.view.hidden
        if len(line) != end[0]["depth"]:  # a card turned in the middle of a shift
            assert not draw
            assert len(line) < end[0]["depth"]
            continue
        after = replay(after, [DRAW] * draw)
        deck = []
        for place in range(10):
            deck += position.stock[place : place + draw]
            deck += position.down[place][len(after.down[place]) :]
        cards = np.array([card_code(card) for card in deck], np.uint8)

        assert imagine(real, end, draw, cards, imagined) == len(deck)
        write_view(after.view, expected[0]["layout"])
        assert table(imagined) == table(expected), str(position)
        checked["draw" if draw else "turn"] += 1
        checked["shift"] += len(line) > len(codes)
        checked["swap"] += any(code & SWAP for code in codes)
    assert min(checked[kind] for kind in ("draw", "turn", "shift", "swap")) > 5, checked


def table(memory):
    layout = memory[0]["layout"]
    piles = [
        pile[:size].tolist() for pile, size in zip(layout["cards"], layout["sizes"], strict=True)
    ]
    return piles, layout["hidden"].tolist(), layout["unseen"].tolist(), layout["draws"]
