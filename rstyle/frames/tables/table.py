"""Counting rows by the levels of factors."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_texts, count
from rstyle.base.factors.factor import factor_without_nan
from rstyle.dispatch import generic_function
from rstyle.errors import RError, match_arg
from rstyle.numerics.parallel import ROWS_WORTH_THREADS, in_threads
from rstyle.numerics.tally import tally
from rstyle.objects import Factor, Frame, Matrix, RList, Table, as_factor, as_r, as_vector
from rstyle.objects.convert import describe
from rstyle.objects.labels import label_texts, object_index
from rstyle.objects.levels import plain_texts
from rstyle.results import Result
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import unique_names
from rstyle.typing import MatrixLike, VectorLike

MOST_CELLS = 100_000_000
_ONLY_NA: Any = object()
_FROM_THE_CALL: Any = object()


def table(
    *values: object,
    exclude: VectorLike | None = _ONLY_NA,
    useNA: str | None = None,
    dnn: VectorLike | None = _FROM_THE_CALL,
    deparse_level: int = 1,
    **named: object,
) -> Table:
    """Counts for each combination of levels. Keywords and bare variable names become headings.

    >>> table(truth=["a", "b", "b"], guess=["a", "a", "b"])
         guess
    truth a b
        a 1 0
        b 1 1
    """
    arguments = call_site(table).arguments(values, named)
    level = min(count(deparse_level, "deparse_level"), 2)
    titles = [(x.name, x.heading, x.label)[level] or "" for x in arguments]
    given = [x.value for x in arguments]
    if len(given) == 1 and not hasattr(given[0], "dtype"):
        if isinstance(holder := as_r(given[0]), Frame):
            titles, given = label_texts(holder.columns), [x for _, x in holder.items()]
        elif isinstance(holder, RList):
            numbered = enumerate(holder.keys(), start=1)
            titles, given = [key or f"{titles[0]}.{i}" for i, key in numbered], list(holder)
    if not given:
        raise RError("nothing to tabulate: give table() at least one vector")
    if dnn is not _FROM_THE_CALL:
        titles = [*(title or "" for title in as_texts(dnn, "dnn")), *[""] * len(given)][
            : len(given)
        ]

    excluded = [None] if exclude is _ONLY_NA else as_texts(exclude, "exclude")
    if useNA is None:
        useNA = "no" if None in excluded else "ifany"
    useNA = match_arg(useNA, ["no", "ifany", "always"], "useNA")
    if useNA == "ifany" and exclude is not _ONLY_NA and None in excluded:
        useNA = "no"
    factors = _factors(given, titles, keeps_nan=useNA != "no" or exclude is not _ONLY_NA)
    return cross_tabulate(factors, None if dnn is None else titles, useNA, excluded)


def cross_tabulate(
    factors: Sequence[Factor],
    titles: Sequence[str] | None,
    use_na: str = "no",
    excluded: Sequence[str | None] = (),
    weights: np.ndarray | None = None,
) -> Table:
    """The count, or the sum of `weights`, in each cell."""
    extents = [len(factor.categories) for factor in factors]
    if math.prod(extents) > MOST_CELLS or math.prod(n + 1 for n in extents) > 2 * MOST_CELLS:
        raise RError(
            f"the table would have {' x '.join(f'{n:,}' for n in extents)} cells, and the limit is "
            f"{MOST_CELLS:,}; group a continuous variable with cut()"
        )
    # Along each axis, the first slot counts the NA.
    counts = tally([factor.codes for factor in factors], extents, weights)
    dimnames = []
    for axis, factor in enumerate(factors):
        labels = [None, *plain_texts(factor.levels)]
        slots = [i for i, level in enumerate(factor.levels, start=1) if level not in excluded]
        if use_na == "always" or (use_na == "ifany" and (factor.codes < 0).any()):
            slots.append(0)
        counts = counts.take(np.array(slots, dtype=np.intp), axis=axis)
        dimnames.append(object_index([labels[i] for i in slots]))
    return Table(counts, None, dimnames, titles)


def _factors(given: list[Any], titles: list[str], keeps_nan: bool) -> list[Factor]:
    for x in given:
        if isinstance(x, Result | RList):
            raise RError(
                f"table() counts vectors, not {describe(x)}; "
                "for the classes from lda or qda, pass predict(fit).class_"
            )
    is_long = all(isinstance(x, pd.Series) and len(x) >= ROWS_WORTH_THREADS for x in given)
    to_code = is_long and not all(map(_is_categorical, given))
    convert = functools.partial(_as_factor, keeps_nan=keeps_nan)
    factors = list((in_threads if to_code else map)(convert, given))
    if len({len(factor) for factor in factors}) > 1:
        sizes = ", ".join(f"{len(f)}{f' in {t!r}' if t else ''}" for f, t in zip(factors, titles))
        has_matrix = any(isinstance(x, Matrix) for x in given)
        hint = '; one is a matrix, so did you mean predict(..., type="class")?' * has_matrix
        raise RError(f"all arguments must have the same length, but there are {sizes}{hint}")
    return factors


def _as_factor(x: object, keeps_nan: bool) -> Factor:
    """A table keeps none of the cells, so those of a factor need no copy."""
    if _is_categorical(x):
        return as_r(getattr(x, "array", x))
    return as_factor(x) if keeps_nan else factor_without_nan(x)


def _is_categorical(x: object) -> bool:
    return isinstance(x, pd.Series | Factor) and isinstance(x.dtype, pd.CategoricalDtype)


@generic_function
def as_table(x: MatrixLike) -> Table:
    """A vector or matrix as a table, with letters for any names that it lacks.

    >>> as_table([3, 4])
    A B
    3 4
    """
    value = as_r(x)
    if not isinstance(value, Matrix):
        vector = as_vector(value)
        value = Matrix(vector.values, vector.kind, [vector.names])
    dimnames = [
        unique_names([chr(ord("A") + i % 26) for i in range(extent)], "")
        if names is None
        else names
        for names, extent in zip(value.dimnames, value.shape)
    ]
    return Table(value.values, value.kind, dimnames, value.titles)
