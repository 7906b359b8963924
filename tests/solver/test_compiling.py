"""Each name of Numba's or llvmlite's that their manuals do not promise, doing what we rely on."""

import pytest

numba = pytest.importorskip("numba")

import numpy as np  # noqa: E402

from solver.compiled import vectors  # noqa: E402
from solver.compiled.cache import cache_folder  # noqa: E402
from solver.compiled.compiling import inlined, kernel, record  # noqa: E402
from solver.hints.kernels import look_ahead  # noqa: E402


def test_compiled_code_is_kept_in_our_own_folder(planner):
    assert str(cache_folder()) in look_ahead.stats.cache_path
    assert list(cache_folder().rglob("kernels.look_ahead*.nbi"))


def test_a_kernel_counts_no_references_so_it_cannot_allocate():
    with pytest.raises((numba.TypingError, RuntimeError), match="NRT"):
        kernel(lambda size: np.zeros(size)).compile((numba.int64,))


def test_a_kernel_has_no_wrappers_and_a_hot_one_is_always_inlined():
    def code(decorator):
        compiled = decorator(lambda number: number + 1)
        compiled.compile((numba.int64,))
        return compiled.inspect_llvm((numba.int64,))

    plain, inner = code(numba.njit), code(kernel)
    for wrapper in ("cpython", "cfunc"):
        assert wrapper in plain
        assert wrapper not in inner
    assert "alwaysinline" in code(inlined)
    assert "alwaysinline" not in inner


def test_a_sum_stops_at_its_limit():
    @numba.njit
    def run(rows, picks, total, pooled):
        vectors.sum_rows(total, rows, picks, 0, 2, rows[0])
        vectors.pool_rows(pooled, rows, picks, 0, 0, rows[0])

    rows = np.full((1, vectors.UNITS), -20_000, np.int16)
    total, pooled = rows[0].copy(), rows[0].copy()
    run(rows, np.uint16([0, 0]), total, pooled)
    assert {*total, *pooled[vectors.POOLED :]} == {-32_768}


def test_the_vector_code_agrees_with_numpy():
    @numba.njit
    def run(rows, picks, mixing, biases, units, total, records):
        vectors.sum_rows(total, rows, picks, 1, 5, rows[0])
        vectors.pool_rows(units, rows, picks, 0, 2, rows[2])
        vectors.mix(units, mixing, biases)
        vectors.copy_record(records[0], records[1])
        return vectors.dot(units, mixing.ravel())

    random, first, second = np.random.default_rng(0), vectors.UNITS, vectors.MIXED
    rows = random.integers(-999, 999, (9, first), np.int16)
    mixing = random.integers(-999, 999, (first // 2, second, 2), np.int16)
    biases = random.integers(-99_999, 99_999, second, np.int32)
    picks, total = np.uint16([3, 1, 4, 1, 5, 8]), np.ones(first, np.int16)
    units = np.full(first + second, -300, np.int16)
    records = np.array([(1, 2), (3, 4)], record(small=np.uint8, large=np.int64))

    product = run(rows, picks, mixing, biases, units, total, records)

    share = rows[[2, 3, 1]].sum(0)
    share[: vectors.POOLED] = share[: vectors.POOLED].clip(0)
    layer = (share - 300).clip(0)
    mixed = biases + np.einsum("pk,pmk->m", layer.reshape(-1, 2), mixing)
    assert units.tolist() == [*layer, *mixed.clip(0) >> vectors.WEIGHT_BITS]
    assert product == units.astype(int) @ mixing.ravel()[: len(units)]
    assert total.tolist() == (rows[0] + rows[picks[1:5]].sum(0)).tolist()
    assert records.tolist() == [(1, 2), (1, 2)]
