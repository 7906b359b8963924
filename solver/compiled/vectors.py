"""
A few operations written as LLVM vector code.

Numba cannot tell that two parts of one record never overlap, so it would do these a number at a
time, several times slower. LLVM lowers the vectors to whatever the processor has.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils as _cgutils
from numba.extending import intrinsic

cgutils: Any = _cgutils  # It has no annotations.

UNITS, MIXED = 128, 32
"""The sizes of the network's two layers."""
POOLED = UNITS // 2
"""The first so many units are rectified for each column and suit, before these are added up."""
WEIGHT_BITS = 12
"""Where whole numbers are multiplied, a weight of one is 2 to this power."""
_SHORT, _INT = ir.IntType(16), ir.IntType(32)


def _vectors(context: Any, builder: Any, kind: Any, array: Any, length: int = UNITS) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, ir.VectorType(data.type.pointee, length).as_pointer())


def _pick(builder: Any, one: Any, other: Any, places: Any) -> Any:
    """The numbers at these places in two vectors laid end to end."""
    places = list(places)
    return builder.shuffle_vector(one, other, ir.VectorType(_INT, len(places))(places))


def _add(builder: Any, one: Any, other: Any) -> Any:
    """Whole numbers stop at their limits. A tall table takes a sum past the lower one."""
    kind = one.type
    if kind.element != _SHORT:
        return builder.fadd(one, other)
    name, shape = f"llvm.sadd.sat.v{kind.count}i16", ir.FunctionType(kind, (kind, kind))
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), (one, other))


def _rectify(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.icmp_signed(">", vector, zero), vector, zero)


def _paired_products(builder: Any, one: Any, other: Any) -> Any:
    """The products of 16-bit numbers, added two by two: x86 has one instruction for it."""
    length = one.type.count
    kind = ir.VectorType(_INT, length)
    products = builder.mul(builder.sext(one, kind), builder.sext(other, kind))
    even, odd = (_pick(builder, products, products, range(at, length, 2)) for at in (0, 1))
    return builder.add(even, odd)


def _summed(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any]:
    """Where the total is, and the sum that is meant for it."""
    out, table, first = (
        _vectors(context, builder, signature.args[at], values[at]) for at in (0, 1, 5)
    )
    numbers = context.make_array(signature.args[2])(context, builder, values[2]).data
    running = cgutils.alloca_once_value(builder, builder.load(first, align=2))
    with cgutils.for_range(builder, values[4], start=values[3]) as loop:
        number = builder.zext(builder.load(builder.gep(numbers, [loop.index])), cgutils.intp_t)
        row = builder.load(builder.gep(table, [number]), align=2)
        builder.store(_add(builder, builder.load(running), row), running)
    return out, builder.load(running)


def _sum_rows(_: Any, total: Any, rows: Any, picks: Any, begin: Any, end: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, summed = _summed(context, builder, signature, values)
        builder.store(summed, out, align=2)

    return types.void(total, rows, picks, types.intp, types.intp, start), generate


def _pool_rows(_: Any, total: Any, rows: Any, picks: Any, begin: Any, end: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, summed = _summed(context, builder, signature, values)
        places = [*range(POOLED), *range(UNITS + POOLED, 2 * UNITS)]
        share = _pick(builder, _rectify(builder, summed), summed, places)
        builder.store(_add(builder, builder.load(out, align=2), share), out, align=2)

    return types.void(total, rows, picks, types.intp, types.intp, start), generate


def _mix(_: Any, units: Any, weights: Any, biases: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        first, table, start = (
            _vectors(context, builder, kind, value, length)
            for kind, value, length in zip(
                signature.args, values, (UNITS, 2 * MIXED, MIXED), strict=True
            )
        )
        builder.store(_rectify(builder, builder.load(first, align=2)), first, align=2)
        pairs = builder.bitcast(first, ir.VectorType(_INT, 1).as_pointer())
        running = cgutils.alloca_once_value(builder, builder.load(start, align=4))
        with cgutils.for_range(builder, cgutils.intp_t(UNITS // 2)) as loop:
            pair = builder.load(builder.gep(pairs, [loop.index]), align=2)
            row = builder.load(builder.gep(table, [loop.index]), align=2)
            spread = builder.bitcast(_pick(builder, pair, pair, [0] * MIXED), row.type)
            products = _paired_products(builder, spread, row)
            builder.store(builder.add(builder.load(running), products), running)
        total = _rectify(builder, builder.load(running))
        total = builder.ashr(total, total.type([WEIGHT_BITS] * MIXED))
        mixed = builder.trunc(total, ir.VectorType(_SHORT, MIXED))
        after = builder.gep(first, [cgutils.intp_t(1)])
        builder.store(mixed, builder.bitcast(after, mixed.type.as_pointer()), align=2)

    return types.void(units, weights, biases), generate


def _dot(_: Any, units: Any, weights: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        length = 16
        both = [
            _vectors(context, builder, kind, value, length)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        total = ir.VectorType(_INT, length // 2)(None)
        for at in range((UNITS + MIXED) // length):
            parts = (builder.load(builder.gep(one, [cgutils.intp_t(at)]), align=2) for one in both)
            total = builder.add(total, _paired_products(builder, *parts))
        while (half := total.type.count // 2) > 0:
            halves = (_pick(builder, total, total, range(at, at + half)) for at in (0, half))
            total = builder.add(*halves)
        return builder.extract_element(total, _INT(0))

    return types.int32(units, weights), generate


def _copy_record(_: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, values[1], values[0], cgutils.intp_t(source.size), 1)

    return (types.void(source, target), generate) if source == target else None


sum_rows: Any = intrinsic(_sum_rows)
"""
`sum_rows(total, rows, picks, begin, end, start)` sets total to start + rows[picks[begin:end]].

It takes 16-bit integers or floats. The three that follow take the integers only.
"""
pool_rows: Any = intrinsic(_pool_rows)
"""`pool_rows` adds that sum to the total instead, with its first POOLED units rectified."""
mix: Any = intrinsic(_mix)
"""`mix(units, weights, biases)` rectifies the first layer, and writes the second after it."""
dot: Any = intrinsic(_dot)
"""`dot(units, weights)` is units @ weights, over both layers."""
copy_record: Any = intrinsic(_copy_record)
"""`copy_record(source, target)` copies one record over another of its type."""
