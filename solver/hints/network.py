"""
The small network that gives the fair player's odds of winning.

Its first layer is a sum with one row for each fact, so the part that a column adds is summed once
and shared by every position that has that column. It works in whole numbers, which are fast and
give the same answer on every processor.
"""

import numpy as np

from engine.view import COLUMNS
from solver.compiled.compiling import Record, inlined, int64, kernel, record
from solver.compiled.vectors import MIXED, UNITS, WEIGHT_BITS, dot, mix, pool_rows, sum_rows
from solver.hints.facts import (
    FACT_COUNT,
    FIRST_OF_SUITS,
    FIRST_OF_TABLE,
    KNOWLEDGE,
    MOST_FACTS,
    PER_COLUMN,
    PER_SUIT,
    SUMMARY,
    TABLE_FACTS,
    column_facts,
    table_facts,
)

GOING_ON, TURNED, DRAWING, STARTING = range(4)
"""
Each has an output of its own for each number of draws left. The first says how well a search would
do to go on from a position. The others give the odds: when a card has turned that is not yet known,
before a draw, and before a search.
"""
HEADS = 4 * 6
MESS_ODDS = 0.01
"""The log-odds of winning that each point of mess takes off the network's output."""
SCALE = 10_000
"""Costs are whole numbers: the log-odds of losing, times this."""
UNIT_BITS = 10
"""A unit's value of one is 2 to this power."""
MOST_COLUMNS = 1 << 16
_SUREST = 40 * SCALE  # so that no table, however strange, is taken for one that is won
OF_COLUMN, OF_SUIT, OF_TABLE = range(3)

NETWORK = record(
    rows=(np.int16, (FACT_COUNT, UNITS)),
    starts=(np.int16, (3, UNITS)),  # of the sums for a column, a suit and the table
    mixing=(np.int16, (UNITS // 2, MIXED, 2)),  # the first layer's units come in pairs
    heads=(np.int16, (HEADS, UNITS + MIXED)),
    mixing_biases=(np.int32, MIXED),
    biases=(np.int32, 32),  # one for each head, and spares that keep the rows aligned
)
RATER = record(
    network=NETWORK,
    sums=(np.int16, (MOST_COLUMNS, UNITS)),
    units=(np.int16, UNITS + MIXED),
    summaries=(SUMMARY, MOST_COLUMNS),
    facts=(np.uint16, MOST_FACTS),
    known=KNOWLEDGE,
)


@kernel
def rate_column(rater: Record, store: Record, number: int) -> None:
    """Work out a column's share. Its `cost` says that this has been done."""
    store.columns[number].cost = 1
    summary, sums = rater.summaries[number], rater.sums[number]
    count = column_facts(store, number, rater.known, summary, rater.facts, int64(0))
    sum_rows(sums, rater.network.rows, rater.facts, 0, count, rater.network.starts[OF_COLUMN])


@kernel
def activate(rater: Record, store: Record, node: Record) -> None:
    """Fill both layers for a position, so that `cost_of` can read them."""
    units, network, facts = rater.units, rater.network, rater.facts
    table_facts(store, node, rater.known, rater.summaries, facts)
    sum_rows(units, network.rows, facts, FIRST_OF_TABLE, TABLE_FACTS, network.starts[OF_TABLE])
    for place in range(COLUMNS):
        at = PER_COLUMN * place
        pool_rows(units, network.rows, facts, at, at + PER_COLUMN, rater.sums[node.columns[place]])
    for at in range(FIRST_OF_SUITS, FIRST_OF_TABLE, PER_SUIT):
        pool_rows(units, network.rows, facts, at, at + PER_SUIT, network.starts[OF_SUIT])
    mix(units, network.mixing, network.mixing_biases)


@inlined
def head_for(rater: Record, following: int) -> int:
    return int64(4 * rater.known.draws + following)


@inlined
def cost_of(rater: Record, following: int) -> int:
    network, head = rater.network, head_for(rater, following)
    output = int64(network.biases[head]) + dot(rater.units, network.heads[head])
    return int64(min(max(-SCALE * output >> UNIT_BITS + WEIGHT_BITS, -_SUREST), _SUREST))


@inlined
def mess_of(store: Record, node: Record) -> int:
    mess = 0
    for place in range(COLUMNS):
        mess += store.columns[node.columns[place]].mess
    return mess
