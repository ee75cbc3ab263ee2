"""The predictors of a model frame as one array, and what is needed to read it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.formulas.frame import ModelFrame
from rstyle.objects import Factor, Matrix
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import coerce


class Predictor(NamedTuple):
    """One variable that a tree can split on."""

    name: str
    levels: list[str]
    ordered: bool = False


def predictors_of(frame: ModelFrame) -> list[Predictor]:
    """The frame's predictors; a matrix gives one for each column."""
    return [
        Predictor(name, cells.levels, cells.ordered)
        if isinstance(cells, Factor)
        else Predictor(name, [])
        for name, cells in _columns(frame)
    ]


def unordered_levels(predictors: list[Predictor]) -> np.ndarray:
    """How many levels each has; an ordered factor is split as a number is, and so has 0."""
    return np.array([0 if p.ordered else len(p.levels) for p in predictors], dtype=np.int64)


def predictor_values(frame: ModelFrame, predictors: list[Predictor] | None = None) -> np.ndarray:
    """Predictors by rows. Ordered levels count from 1, and others from 0."""
    columns = [cells for _, cells in _columns(frame)]
    x = np.empty((len(columns), len(frame)))
    for values, cells, predictor in zip(x, columns, predictors or predictors_of(frame)):
        if isinstance(cells, Factor):
            values[:] = cells.codes
            values += predictor.ordered
            values[cells.codes < 0] = np.nan
        else:
            values[:] = cells
    return x


def _columns(frame: ModelFrame) -> Iterator[tuple[str, Any]]:
    for (name,) in frame.terms.terms:
        cells, label = frame.variables[name], name.replace("`", "")
        if isinstance(cells, Factor):
            yield label, cells
        elif isinstance(cells, Matrix):
            yield from zip((label + suffix for suffix in _suffixes(cells)), cells.values.T)
        elif cells.kind == "date":
            yield label, coerce(cells.values, "date", "double")
        else:
            yield label, cells.values


def _suffixes(matrix: Matrix) -> list[str]:
    if matrix.shape[1] == 1:
        return [""]
    names = matrix.dimnames[1]
    return [str(j + 1) for j in range(matrix.shape[1])] if names is None else label_texts(names)
