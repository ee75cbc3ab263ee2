"""Pearson's chi-squared tests of independence and of given probabilities."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined
from rstyle.inference.counts.tables import counts_of, simulated_p_value, simulation_note
from rstyle.inference.result import HypothesisTest, degrees_of_freedom, named, undefined_as_nan
from rstyle.numerics.contingency.random_tables import random_tables
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.weighted import weighted_indices
from rstyle.objects import Matrix, Vector
from rstyle.objects.storage import LONGEST
from rstyle.typing import MatrixLike, VectorLike

_DRAWS_PER_BATCH = 2**18


class _Null(NamedTuple):
    """A null hypothesis: each cell's mean and variance, and how to draw some numbers of tables."""

    title: str
    expected: np.ndarray
    variance: np.ndarray
    draw: Callable[[int], Iterator[np.ndarray]]


class _Outcome(NamedTuple):
    statistic: float
    parameter: Vector
    p_value: float
    manner: str


def chisq_test(
    x: MatrixLike,
    y: VectorLike | None = None,
    correct: bool = True,
    p: VectorLike | None = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Test a table, or two factors, for independence; or counts against the probabilities `p`.

    Parameters
    ----------
    x : table or vector
        The counts, or a factor to cross with `y`.
    y : vector
        A second factor.
    correct : bool
        Whether to correct for continuity.
    p : vector
        For one row of counts, the cells' chances; by default equal.
    rescale_p : bool
        Whether to scale `p` to sum to 1.
    simulate_p_value : bool
        Whether to simulate the p-value, on R's random stream.
    B : int
        How many replicates to simulate.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> chisq_test(c(20, 30)).statistic
    X-squared
            2
    """
    counts, name = counts_of(chisq_test, x, y)
    observed = counts.values.astype(np.float64)
    if not observed.any():
        raise RError("at least one entry of 'x' must be positive")
    null = _independence(observed) if observed.ndim == 2 else _given(observed, p, rescale_p)
    if simulate_p_value and observed.ndim == 2 and not null.expected.all():
        warn("cannot compute simulated p-value with zero marginals")
        simulate_p_value = False
    if simulate_p_value:
        outcome = _simulated(observed, null, count(B, "B", least=1))
    else:
        outcome = _approximate(observed, null, bool(correct))
    with np.errstate(all="ignore"):
        excess = observed - null.expected
        residuals, stdres = (excess / np.sqrt(v) for v in (null.expected, null.variance))
    return HypothesisTest(
        statistic=named({"X-squared": undefined_as_nan(outcome.statistic)}),
        parameter=outcome.parameter,
        p_value=outcome.p_value,
        method=null.title + outcome.manner,
        data_name=name,
        observed=counts,
        expected=_not_a_table(counts).with_values(null.expected),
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


def _independence(observed: np.ndarray) -> _Null:
    rows, columns, total = observed.sum(axis=1), observed.sum(axis=0), observed.sum()
    expected = np.outer(rows, columns) / total
    variance = expected * np.outer(1 - rows / total, 1 - columns / total)
    return _Null("Pearson's Chi-squared test", expected, variance, partial(random_tables, observed))


def _given(observed: np.ndarray, p: object, rescale: bool) -> _Null:
    chances, total = _probabilities(p, len(observed), rescale), observed.sum()
    title, draw = "Chi-squared test for given probabilities", partial(_samples, int(total), chances)
    return _Null(title, total * chances, total * chances * (1 - chances), draw)


def _approximate(observed: np.ndarray, null: _Null, correct: bool) -> _Outcome:
    df, yates = math.prod(extent - 1 for extent in observed.shape), 0.0
    if correct and observed.shape == (2, 2):
        yates = min(0.5, np.abs(observed - null.expected).min())
    statistic = pearson_statistic(observed, null.expected, yates)
    p_value = approximate_p_value(statistic, df, null.expected)
    manner = " with Yates' continuity correction" if yates else ""
    return _Outcome(statistic, degrees_of_freedom(df), p_value, manner)


def _simulated(observed: np.ndarray, null: _Null, replicates: int) -> _Outcome:
    if (observed % 1).any() or observed.sum() > LONGEST:
        raise RError(f"a simulated p-value needs whole counts, with a total of at most {LONGEST}")
    statistic = pearson_statistic(observed, null.expected)
    batches = (pearson_statistic(batch, null.expected) for batch in null.draw(replicates))
    p_value = simulated_p_value(statistic, batches, replicates)
    return _Outcome(statistic, named({"df": np.nan}), p_value, simulation_note(replicates))


def _not_a_table(counts: Vector | Matrix) -> Vector | Matrix:
    if isinstance(counts, Vector):
        return counts
    plain = Matrix(counts.values, counts.kind, counts.dimnames, counts.titles)
    return plain if plain.ndim == 2 else plain.flat()


def _probabilities(p: object, cells: int, rescale: bool) -> np.ndarray:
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


def _samples(size: int, chances: np.ndarray, replicates: int) -> Iterator[np.ndarray]:
    """Counts of `size` draws at a time, made one by one as R makes them."""
    cells = len(chances)
    batches = row_blocks(replicates, _DRAWS_PER_BATCH // max(size, cells) + 1)
    for batch in with_progress(batches, "samples", len(batches)):
        samples = batch.stop - batch.start
        drawn = weighted_indices(chances, samples * size, replace=True).reshape(samples, size)
        drawn += np.arange(samples)[:, None] * cells
        yield np.bincount(drawn.ravel(), minlength=samples * cells).reshape(samples, cells)
