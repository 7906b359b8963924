"""
Proves that a plan does something which nothing after another move could.

It tries every table that legal moves can reach with the cards in sight. A card that turns on the
way is not known, so it stays where it is, and nothing goes on it.
"""

import numpy as np

from engine.cards import KING
from engine.tally import Contrast, Tally
from engine.view import COLUMNS, View
from solver.compiled.beam import clear_seen, is_new, seen_type
from solver.compiled.columns import CAPACITY, EMPTY, STORE, UNKNOWN, clear_store, is_full, put, take
from solver.compiled.compiling import Record, allocate, entry, int64, kernel, record
from solver.compiled.encoding import write_view
from solver.compiled.rules import (
    EVERY,
    LAYOUT,
    MOST_MOVES,
    NODE,
    PACK,
    count_cards,
    count_gaps,
    lay_out,
    list_moves,
)
from solver.compiled.vectors import copy_record
from solver.slices import Sliced

MOST_TABLES = 400_000
"""With more than this within reach, nothing is proven."""
_SEEN = 1 << 20
_SLICE = 5000
_RUNS, _TURNED, _EMPTY, _JOINS = range(4)

_PROOF = record(
    layout=LAYOUT,
    wanted=(np.int64, 4),  # a Tally
    matched=(np.uint8, 4),
    node=NODE,
    tables=np.int64,
    waiting=np.int64,
    stack=(NODE, MOST_TABLES + MOST_MOVES),
    moves=(np.uint32, MOST_MOVES),
    seen=seen_type(_SEEN),
    store=STORE,
)


def unmatched(view: View, wanted: Tally) -> Sliced[Contrast | None]:
    """
    The first count in which no line from `view` matches `wanted`, if that can be proven.

    In empty columns and joins, a line must also turn as many cards.
    """
    proofs = allocate(_PROOF)
    proof = proofs[0]
    write_view(view, proof["layout"])
    proof["wanted"] = wanted
    _begin(proofs)
    while _go_on(proofs):
        yield
    if proof["waiting"]:
        return None
    return next((one for one, met in zip(Contrast, proof["matched"], strict=True) if not met), None)


@kernel
def _count(proof: Record, node: Record) -> None:
    store, wanted, matched = proof.store, proof.wanted, proof.matched
    runs = (PACK - count_cards(store, node) - COLUMNS * proof.layout.draws) // KING
    turned, joins = 0, (KING - 1) * runs
    for place in range(COLUMNS):
        number = int64(node.columns[place])
        turned += (number != EMPTY) & (store.columns[number].low == UNKNOWN)
        while store.columns[number].low != UNKNOWN:
            joins += int64(store.columns[number].high) - int64(store.columns[number].low)
            number = int64(store.columns[number].under)
    matched[_RUNS] |= runs >= wanted[_RUNS]
    if turned >= wanted[_TURNED]:
        matched[_TURNED] = True
        matched[_EMPTY] |= count_gaps(node) >= wanted[_EMPTY]
        matched[_JOINS] |= joins >= wanted[_JOINS]


@kernel
def _expand(proof: Record, node: Record) -> None:
    store, key = proof.store, 1
    for place in range(COLUMNS):
        key += store.columns[node.columns[place]].key
    for index in range(list_moves(store, node, int64(EVERY), proof.moves)):
        play = int64(proof.moves[index])
        size, source, target = play >> 8, play >> 4 & 15, play & 15
        was, onto = int64(node.columns[source]), int64(node.columns[target])
        piece = store.columns[was]
        if piece.low == UNKNOWN:
            continue
        left, low = take(store, was, size), int64(piece.low)
        made = put(store, onto, int64(piece.suit), low + size - 1, low)
        change = store.columns[left].key + store.columns[made].key
        if is_new(proof.seen, key + change - piece.key - store.columns[onto].key):
            child = proof.stack[proof.waiting]
            copy_record(node, child)
            child.columns[source], child.columns[target] = left, made
            proof.waiting += 1
            proof.tables += 1
            _count(proof, child)


@entry
def _begin(proofs: Record) -> None:
    proof = proofs[0]
    clear_store(proof.store, int64(CAPACITY))
    clear_seen(proof.seen, int64(_SEEN))
    lay_out(proof.store, proof.layout, proof.stack[0])
    proof.waiting = 1
    _count(proof, proof.stack[0])


@entry
def _go_on(proofs: Record) -> bool:
    """Try some more tables, and say whether it is worth trying others."""
    proof = proofs[0]
    for _ in range(_SLICE):
        met = proof.matched
        if met[_RUNS] and met[_EMPTY] and met[_JOINS]:
            return False
        if not proof.waiting or proof.tables >= MOST_TABLES or is_full(proof.store):
            return False
        proof.waiting -= 1
        copy_record(proof.stack[proof.waiting], proof.node)
        _expand(proof, proof.node)
    return True
