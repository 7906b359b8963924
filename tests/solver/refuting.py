"""
A second opinion on a review's contrasts, which shares no rule, count or search with the solver.

A column is its number of face-down cards, and its face-up (rank, suit) pairs. One whose card has
just turned has only the number: nothing moves from it or onto it.
"""

from collections import deque
from itertools import pairwise

from engine.moves import DRAW


def table_of(view):
    piles = (tuple((card.rank, card.suit) for card in pile) for pile in view.columns)
    return tuple(zip(view.hidden, piles, strict=True))


def joined(under, card):
    return under == (card[0] + 1, card[1])


def moved(table, source, target, size):
    columns = list(table)
    (down, pile), (below, onto) = table[source], table[target]
    onto += pile[-size:]
    if len(onto) >= 13 and all(joined(*pair) for pair in pairwise(onto[-13:])):
        onto = onto[:-13]
    columns[source], columns[target] = (down, pile[:-size]), (below, onto)
    return tuple(columns)


def neighbours(table):
    for source, (_, pile) in enumerate(table):
        for size in range(1, len(pile) + 1):
            if size > 1 and not joined(pile[-size], pile[-size + 1]):
                break
            for target, (down, onto) in enumerate(table):
                if target != source and (onto[-1][0] == pile[-size][0] + 1 if onto else not down):
                    yield moved(table, source, target, size)


def counts(table, start):
    runs = (sum(len(pile) for _, pile in start) - sum(len(pile) for _, pile in table)) // 13
    return {
        "runs": runs,
        "turn": any(down and not pile for down, pile in table),
        "columns": table.count((0, ())),
        "joins": 12 * runs + sum(joined(*pair) for _, pile in table for pair in pairwise(pile)),
    }


def refutes(view, played, plan, contrast, most=10_000):
    """
    Whether some line after the played move matches the plan in that count.

    It is None if none was found among the first `most` tables, and there are more.
    """
    start = end = table_of(view)
    for play in plan:
        end = end if play is DRAW else moved(end, *play[:3])
    wanted = counts(end, start)

    def matches(table):
        found = counts(table, start)
        also_turns = contrast == "runs" or found["turn"] >= wanted["turn"]
        return found[contrast] >= wanted[contrast] and also_turns

    if played is DRAW:  # it covers every card in sight
        return matches(start)
    waiting = deque([moved(start, *played[:3])])
    seen = {tuple(sorted(waiting[0]))}
    while waiting and len(seen) < most:
        if matches(table := waiting.popleft()):
            return True
        for following in neighbours(table):
            if (key := tuple(sorted(following))) not in seen:
                seen.add(key)
                waiting.append(following)
    return None if waiting else False
