"""What a beam search keeps: the best positions so far, those it has met, and the way back."""

import numpy as np

from solver.compiled.compiling import Record, inlined, kernel, record
from solver.compiled.rules import NODE
from solver.compiled.vectors import copy_record

WORST = 1 << 40
_SLOT_BITS = 20
SLOT = (1 << _SLOT_BITS) - 1
_PROBES = 8

STEP = np.dtype([("parent", np.uint32), ("play", np.uint16)])
"""An entry in a trail. The first one stands for the starting position."""


def lane_type(capacity: int) -> np.dtype[np.void]:
    """The `width` cheapest nodes offered, with a heap that has the dearest on top."""
    return record(
        size=np.int64,
        width=np.int64,
        bar=np.int64,  # a node must cost less than this to get in
        heap=(np.int64, capacity),
        nodes=(NODE, capacity),
    )


def seen_type(capacity: int) -> np.dtype[np.void]:
    return record(mask=np.int64, keys=(np.int64, capacity))


@inlined
def clear_lane(lane: Record, width: int) -> None:
    lane.size, lane.width, lane.bar = 0, width, WORST


@kernel
def admit(lane: Record, node: Record, cost: int) -> None:
    """Add a node that costs less than the lane's bar. In a full lane, the dearest makes way."""
    heap = lane.heap
    if lane.size < lane.width:
        slot = at = lane.size
        lane.size += 1
        item = cost << _SLOT_BITS | slot
        while at and heap[np.uint32((at - 1) >> 1)] < item:
            heap[np.uint32(at)] = heap[np.uint32((at - 1) >> 1)]
            at = (at - 1) >> 1
    else:
        slot, at = heap[0] & SLOT, 0
        item = cost << _SLOT_BITS | slot
        last = lane.size - 1
        while 2 * at < last:
            child = 2 * at + 1
            child += heap[np.uint32(min(child + 1, last))] > heap[np.uint32(child)]
            if heap[np.uint32(child)] < item:
                break
            heap[np.uint32(at)] = heap[np.uint32(child)]
            at = child
    heap[np.uint32(at)] = item
    copy_record(node, lane.nodes[np.uint32(slot)])
    if lane.size == lane.width:
        lane.bar = heap[0] >> _SLOT_BITS


@inlined
def ranked_node(lane: Record, at: int) -> Record:
    """The node at a place in the heap. The cheap ones are at its end."""
    return lane.nodes[np.uint32(lane.heap[np.uint32(at)] & SLOT)]


def heap_cost(item: int) -> int:
    """An item of a heap holds a cost, and in `item & SLOT` the place of its node."""
    return item >> _SLOT_BITS


@kernel
def clear_seen(seen: Record, capacity: int) -> None:
    seen.mask = capacity - 1
    for slot in range(capacity):
        seen.keys[slot] = 0


@inlined
def is_new(seen: Record, key: int) -> bool:
    """Note a position's hash. A crowded table forgets, which costs time but loses no line."""
    first = key >> 32
    for probe in range(_PROBES):
        slot = np.uint32((first + probe) & seen.mask)
        if seen.keys[slot] == key:
            return False
        if seen.keys[slot] == 0:
            break
    seen.keys[slot] = key
    return True


@inlined
def extend_trail(search: Record, node: Record) -> int:
    """Record how a node was reached, and return the entry that its children point to."""
    at: int = search.steps
    search.steps += 1
    step = search.trail[np.uint32(at)]
    step.parent, step.play = node.parent, node.play
    return at
