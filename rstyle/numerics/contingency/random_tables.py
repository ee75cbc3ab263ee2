"""Random tables with given margins, by Patefield's method (1981, AS 159) on R's stream."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.stream import stream

_CELLS_PER_BATCH = 2**18


def random_tables(observed: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """`count` tables with the margins of `observed`, in batches along the first axis."""
    rows, columns = (observed.sum(axis=axis).astype(np.int64) for axis in (1, 0))
    return tables_with_margins(rows, columns, count)


def tables_with_margins(rows: np.ndarray, columns: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """`count` tables with these totals, in batches along the first axis."""
    cells = len(rows) * len(columns)
    steps = count * cells * (20 + math.sqrt(rows.sum() / cells))
    batches = row_blocks(count, _CELLS_PER_BATCH // cells + 1)
    for batch in with_progress(batches, "tables", len(batches)):
        tables = np.zeros((batch.stop - batch.start, len(rows), len(columns)), dtype=np.int64)
        with stream.lock:
            stream.skip(_fill.sized(steps)(tables, rows, columns, stream.peek(tables.size)))
        yield tables


@Kernel
def _fill(tables: Any, rows: Any, columns: Any, uniforms: Any) -> int:
    """Each cell, row by row, is hypergeometric given those before it. Returns the draws used."""
    used = 0
    for table in tables:
        unplaced = columns.copy()
        for i in range(len(rows) - 1):
            wanted, pool = rows[i], unplaced.sum()
            for j in range(len(columns) - 1):
                if pool == 0:
                    break
                table[i, j] = _hypergeometric(wanted, unplaced[j], pool, uniforms[used])
                used += 1
                wanted -= table[i, j]
                pool -= unplaced[j]
                unplaced[j] -= table[i, j]
            table[i, -1] = wanted
            unplaced[-1] -= wanted
        table[-1] = unplaced
    return used


@jitable
def _hypergeometric(drawn: int, marked: int, pool: int, uniform: float) -> int:
    """Invert the distribution outwards from the mean, a step up and then a step down."""
    rest = pool - drawn - marked
    high = low = int(drawn * (marked / pool) + 0.5)
    ways = _log_choose(marked, high) + _log_choose(pool - marked, drawn - high)
    total = above = below = math.exp(ways - _log_choose(pool, drawn))
    last = high
    while total < uniform and (high < min(drawn, marked) or low > max(0, -rest)):
        if high < min(drawn, marked):
            above *= (marked - high) * (drawn - high) / ((high + 1) * (rest + high + 1))
            last = high = high + 1
            total += above
        if total < uniform and low > max(0, -rest):
            below *= low * (rest + low) / ((marked - low + 1) * (drawn - low + 1))
            last = low = low - 1
            total += below
    return last


@jitable
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1.0) - math.lgamma(k + 1.0) - math.lgamma(n - k + 1.0)
