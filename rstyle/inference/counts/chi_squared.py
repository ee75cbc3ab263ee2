"""Pearson's chi-squared tests of independence and of given probabilities."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined
from rstyle.format.numbers import number_label
from rstyle.inference.counts.tables import counts_of, simulated_p_value
from rstyle.inference.result import HypothesisTest, degrees_of_freedom, named, undefined_as_nan
from rstyle.numerics.contingency.random_tables import random_tables
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.weighted import weighted_indices
from rstyle.objects import Matrix

_DRAWS_PER_BATCH = 2**18


def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Test a table, or two factors, for independence; or counts against the probabilities `p`.

    >>> chisq_test(c(20, 30)).statistic
    X-squared
            2
    """
    counts, name = counts_of(chisq_test, x, y)
    observed = counts.values.astype(np.float64)
    total, is_table = observed.sum(), observed.ndim == 2
    if total == 0:
        raise RError("at least one entry of 'x' must be positive")
    if is_table:
        rows, columns = observed.sum(axis=1), observed.sum(axis=0)
        expected = np.outer(rows, columns) / total
        variance = expected * np.outer(1 - rows / total, 1 - columns / total)
        method = "Pearson's Chi-squared test"
    else:
        chances = _probabilities(p, len(observed), rescale_p)
        expected, variance = total * chances, total * chances * (1 - chances)
        method = "Chi-squared test for given probabilities"
    df = int(np.prod(np.subtract(observed.shape, 1)))
    if simulate_p_value and is_table and not expected.all():
        warn("cannot compute simulated p-value with zero marginals")
        simulate_p_value = False
    if simulate_p_value:
        replicates = count(B, "B", least=1)
        statistic, parameter = pearson_statistic(observed, expected), named({"df": np.nan})
        draws = _tables(observed, replicates) if is_table else _samples(total, chances, replicates)
        batches = (pearson_statistic(batch, expected) for batch in draws)
        p_value = simulated_p_value(statistic, batches, replicates)
        method += f" with simulated p-value\n\t (based on {number_label(replicates)} replicates)"
    else:
        yates = min(0.5, np.abs(observed - expected).min()) * bool(correct and is_table and df == 1)
        method += " with Yates' continuity correction" * bool(yates)
        statistic, parameter = pearson_statistic(observed, expected, yates), degrees_of_freedom(df)
        p_value = approximate_p_value(statistic, df, expected)
    shape = counts
    if is_table:
        shape = Matrix(expected, "double", counts.dimnames, counts.titles)  # type: ignore[union-attr]
    elif isinstance(counts, Matrix):
        shape = counts.flat()
    with np.errstate(all="ignore"):
        residuals, stdres = ((observed - expected) / np.sqrt(v) for v in (expected, variance))
    return HypothesisTest(
        statistic=named({"X-squared": undefined_as_nan(statistic)}),
        parameter=parameter,
        p_value=p_value,
        method=method,
        data_name=name,
        observed=counts,
        expected=shape.with_values(expected),
        residuals=counts.with_values(mark_undefined(residuals)),
        stdres=counts.with_values(mark_undefined(stdres)),
    )


def pearson_statistic(observed: np.ndarray, expected: np.ndarray, correction: float = 0) -> Any:
    """The statistic of one table, or of each of a stack of them."""
    with np.errstate(all="ignore"):
        terms = (np.abs(observed - expected) - correction) ** 2 / expected
    return terms.sum(axis=tuple(range(-expected.ndim, 0)))


def approximate_p_value(statistic: float, df: int, expected: np.ndarray) -> float:
    """The chi-squared tail, with a warning if any expected count is below 5."""
    from scipy.special import chdtrc

    if expected.min() < 5:
        warn("Chi-squared approximation may be incorrect")
    return undefined_as_nan(chdtrc(df, statistic))


def _probabilities(p: Any, cells: int, rescale: bool) -> np.ndarray:
    if cells < 2:
        raise RError("'x' must at least have 2 elements")
    chances = np.full(cells, 1 / cells) if p is None else doubles(p, "p")
    if len(chances) != cells:
        raise RError(
            f"'x' and 'p' must have the same number of elements, not {cells} and {len(chances)}"
        )
    if not ((chances >= 0).all() and 0 < chances.sum() < np.inf):
        raise RError("probabilities must be non-negative, finite and not all zero")
    if abs(chances.sum() - 1) <= np.finfo(float).eps ** 0.5:
        return chances
    if not rescale:
        raise RError(f"probabilities must sum to 1, not {chances.sum():g}; or set rescale_p=True")
    return chances / chances.sum()


def _tables(observed: np.ndarray, replicates: int) -> Iterator[np.ndarray]:
    if (observed % 1).any():
        raise RError("a simulated p-value needs whole counts")
    return random_tables(observed.astype(np.int64), replicates)


def _samples(total: float, chances: np.ndarray, replicates: int) -> Iterator[np.ndarray]:
    """Counts of `total` draws at a time, made one by one as R makes them."""
    size, cells = int(total), len(chances)
    if size != total:
        raise RError("a simulated p-value needs whole counts")
    batches = row_blocks(replicates, _DRAWS_PER_BATCH // max(size, cells) + 1)
    for batch in with_progress(batches, "samples", len(batches)):
        samples = batch.stop - batch.start
        drawn = weighted_indices(chances, samples * size, replace=True).reshape(samples, size)
        drawn += np.arange(samples)[:, None] * cells
        yield np.bincount(drawn.ravel(), minlength=samples * cells).reshape(samples, cells)
