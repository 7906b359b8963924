"""A position as the network learns from it: its facts, and what it should have said."""

import numpy as np

from benchmarks.fitting.jit import compiled
from engine.view import COLUMNS
from solver.search.column_facts import column_facts
from solver.search.compiling import Record, record, wide
from solver.search.features import PER_COLUMN, PER_SUIT
from solver.search.network import head_for, mess_of
from solver.search.table_facts import FIRST_OF_SUITS, SUITS, TABLE_FACTS, table_facts

CHOSEN, RIVAL, AFTER_CHOSEN, AFTER_RIVAL, AHEAD, ASIDE = range(6)
"""
A plan's examples: its end, and another's; each with its new cards showing; a position on the plan's
way, and one that the search held beside that.
"""
PER_PLAN = 6
GROUPS = COLUMNS + SUITS
_ROOM = 648
EXAMPLE = record(
    chance=np.float32,  # of winning, by the next search
    outcome=np.float32,  # and with a part for all those that followed
    mess=np.int16,
    head=np.uint8,
    count=np.uint16,  # no facts: the plan had no such example
    ends=(np.uint16, GROUPS),  # of each column's facts, and each suit's
    facts=(np.uint16, _ROOM),
)


@compiled
def describe(search: Record, node: Record, following: int, example: Record) -> None:
    rater, store, facts = search.rater, search.store, search.rater.facts
    table_facts(store, node, rater.known, rater.summaries, facts)
    count = 0
    for place in range(COLUMNS):
        number = wide(node.columns[place])
        summary = rater.summaries[number]
        end = column_facts(store, number, rater.known, summary, facts, wide(TABLE_FACTS))
        # A table that is very tall loses the facts of its last columns.
        for at in range(TABLE_FACTS, min(end, _ROOM - count)):
            example.facts[count] = facts[at]
            count += 1
        for at in range(PER_COLUMN * place, PER_COLUMN * (place + 1)):
            example.facts[count] = facts[at]
            count += 1
        example.ends[place] = count
    for suit in range(SUITS):
        example.ends[COLUMNS + suit] = count + PER_SUIT * (suit + 1)
    for at in range(FIRST_OF_SUITS, TABLE_FACTS):
        example.facts[count] = facts[at]
        count += 1
    example.count, example.mess = count, mess_of(store, node)
    example.head = head_for(rater, following)
