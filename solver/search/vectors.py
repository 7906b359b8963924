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

UNITS = 64
"""The length of every vector of 32-bit floats here."""
_VECTOR = ir.VectorType(ir.FloatType(), UNITS)


def _vectors(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _sum_rows(_: Any, total: Any, rows: Any, picks: Any, count: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, table, first = (
            _vectors(context, builder, signature.args[at], values[at]) for at in (0, 1, 4)
        )
        numbers = context.make_array(picks)(context, builder, values[2]).data
        running = cgutils.alloca_once_value(builder, builder.load(first, align=4))
        with cgutils.for_range(builder, values[3]) as loop:
            number = builder.zext(builder.load(builder.gep(numbers, [loop.index])), cgutils.intp_t)
            row = builder.load(builder.gep(table, [number]), align=4)
            builder.store(builder.fadd(builder.load(running), row), running)
        builder.store(builder.load(running), out, align=4)

    return types.void(total, rows, picks, types.intp, start), generate


def _rectified_dot(_: Any, units: Any, weights: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = (
            builder.load(_vectors(context, builder, kind, value), align=4)
            for kind, value in zip(signature.args, values, strict=True)
        )
        zero = ir.Constant(_VECTOR, None)
        products = builder.fmul(
            builder.select(builder.fcmp_ordered(">", left, zero), left, zero), right
        )
        # Adding halves in a fixed order gives the same sum on every processor.
        length = UNITS
        while length := length // 2:
            kind = ir.VectorType(cgutils.int32_t, length)
            low, high = (
                builder.shuffle_vector(products, products, kind(list(range(at, at + length))))
                for at in (0, length)
            )
            products = builder.fadd(low, high)
        return builder.extract_element(products, cgutils.int32_t(0))

    return types.float32(units, weights), generate


def _copy_record(_: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, values[1], values[0], cgutils.intp_t(source.size), 1)

    return (types.void(source, target), generate) if source == target else None


sum_rows: Any = intrinsic(_sum_rows)
"""`sum_rows(total, rows, picks, count, start)` sets total to start + rows[picks[:count]].sum(0)."""
rectified_dot: Any = intrinsic(_rectified_dot)
"""`rectified_dot(units, weights)` is maximum(units, 0) @ weights."""
copy_record: Any = intrinsic(_copy_record)
"""`copy_record(source, target)` copies one record over another of its type."""
