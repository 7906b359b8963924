"""A position as the network learns from it: its facts, and what it should have said."""

import numpy as np

from engine.view import COLUMNS
from solver.compiled.compiling import Record, int64, record
from solver.hints.facts import (
    FIRST_OF_SUITS,
    PER_COLUMN,
    PER_SUIT,
    SUITS,
    TABLE_FACTS,
    column_facts,
    table_facts,
)
from solver.hints.network import head_for, mess_of
from training.networks.jit import compiled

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
        number = int64(node.columns[place])
        summary = rater.summaries[number]
        end = column_facts(store, number, rater.known, summary, facts, int64(TABLE_FACTS))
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
