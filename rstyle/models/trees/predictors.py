"""A model's predictors as one array, and what is needed to read it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import counts
from rstyle.errors import RError, did_you_mean
from rstyle.models.core import FormulaData, ModelData
from rstyle.objects import Factor, Matrix, as_vector
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import coerce
from rstyle.typing import VectorLike

MOST_BYTES = 2**34
"""The most memory that one fit may be expected to take."""


class Predictor(NamedTuple):
    """One variable that a tree can split on."""

    name: str
    levels: list[str]
    ordered: bool = False


def predictors_of(training: ModelData) -> list[Predictor]:
    """The predictors; a matrix gives one for each column."""
    predictors = [
        Predictor(name, cells.levels, cells.ordered)
        if isinstance(cells, Factor)
        else Predictor(name, [])
        for name, cells in _columns(training)
    ]
    if not predictors:
        raise RError("a tree needs at least one predictor")
    return predictors


def unordered_levels(predictors: Sequence[Predictor]) -> np.ndarray:
    """How many levels each has; an ordered factor is split as a number is, and so has 0."""
    return np.array([0 if p.ordered else len(p.levels) for p in predictors], dtype=np.int64)


def predictor_values(cases: ModelData, predictors: Sequence[Predictor]) -> np.ndarray:
    """Predictors by rows, with NaN for NA. Ordered levels count from 1, and others from 0."""
    x = np.empty((len(predictors), len(cases)))
    for values, (_, cells), predictor in zip(x, _columns(cases), predictors, strict=True):
        if isinstance(cells, Factor):
            values[:] = cells.codes
            values += predictor.ordered
            values[cells.codes < 0] = np.nan
        else:
            values[:] = cells
    return x


def predictor_matrix(cases: ModelData, predictors: Sequence[Predictor]) -> Matrix:
    """R's `x`: rows by predictors, with factors as their codes from 1."""
    values = predictor_values(cases, predictors).T + (unordered_levels(predictors) > 0)
    return Matrix(values, dimnames=[cases.rows, [p.name for p in predictors]])


def require_main_effects(training: FormulaData) -> None:
    """Refuse a formula without a response, or with an interaction."""
    if training.y is None:
        raise RError('a tree needs a response, as in "y ~ x"')
    if any(len(term) > 1 for term in training.terms.terms):
        raise RError("Trees cannot handle interaction terms; join the predictors with +")


def require_few_levels(predictors: Sequence[Predictor], most: int, function: str) -> None:
    """Refuse an unordered factor with more than `most` levels."""
    for predictor, levels in zip(predictors, unordered_levels(predictors)):
        if levels > most:
            raise RError(
                f"{function} cannot handle categorical predictors with more than {most} levels, "
                f"and {predictor.name!r} has {levels}; merge levels, make it an ordered factor or "
                "leave it out"
            )


def require_room(size: float, what: str, remedy: str) -> None:
    """Refuse a fit that would take `size` bytes, if that is too many."""
    if size > MOST_BYTES:
        raise RError(
            f"{what} would take about {size / 2**30:,.0f} GiB of memory, and the limit is "
            f"{MOST_BYTES // 2**30}; {remedy}"
        )


def find_predictors(
    predictors: Sequence[Predictor], wanted: VectorLike, argument: str
) -> list[int]:
    """The positions from 0 of predictors that are given by name, or by number from 1."""
    names, given = [predictor.name for predictor in predictors], as_vector(wanted, argument)
    if given.kind != "character":
        numbers = counts(given, argument)
        if not ((numbers >= 1) & (numbers <= len(names))).all():
            raise RError(f"'{argument}' must be between 1 and {len(names)}")
        return (numbers - 1).tolist()
    for name in given.values:
        if name not in names:
            hint = did_you_mean(str(name), names)
            raise RError(f"'{argument}' has {name!r}, which is not a predictor of the fit{hint}")
    return [names.index(name) for name in given.values]


def _columns(data: ModelData) -> Iterator[tuple[str, Factor | np.ndarray]]:
    variables = data.variables
    in_terms = isinstance(data, FormulaData) and data.terms.terms
    for name in dict.fromkeys(name for term in in_terms or [variables] for name in term):
        cells, label = variables[name], name.replace("`", "")
        if isinstance(cells, Factor):
            yield label, cells
        elif isinstance(cells, Matrix):
            yield from zip((label + suffix for suffix in _suffixes(cells)), cells.values.T)
        elif cells.kind == "date":
            yield label, coerce(cells.values, cells.kind, "double")
        else:
            yield label, cells.values


def _suffixes(matrix: Matrix) -> list[str]:
    if matrix.shape[1] == 1:
        return [""]
    names = matrix.dimnames[1]
    return [str(j + 1) for j in range(matrix.shape[1])] if names is None else label_texts(names)
