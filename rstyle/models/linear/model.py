"""A model frame with its design: everything that is fitted, whatever the method."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.model_terms import Terms
from rstyle.numerics.regression.blocks import Rows, blocks_of
from rstyle.numerics.regression.solution import Solution
from rstyle.numerics.regression.triangle import NotFiniteError
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import object_index
from rstyle.syntax.deparser import deparse_lines

_MOST_CELLS_TO_KEEP = 50_000


@dataclass(frozen=True)
class Model:
    """`x` is the design as an array if it is small, and otherwise is built a block at a time."""

    frame: ModelFrame
    design: Design
    x: Rows

    @classmethod
    def of(cls, frame: ModelFrame, contrasts: Any = None) -> Self:
        if frame.response is None:
            raise RError("the formula needs a response, as in 'y ~ x'")
        if not len(frame):
            raise RError(f"0 (non-NA) cases: {_why_empty(frame)}")
        if frame.weights is not None:
            _check_weights(frame.weights)
        if frame.offset is not None and not np.isfinite(frame.offset).all():
            raise RError("NA/NaN/Inf in the offset, as from the logarithm of a zero")
        design = Design(frame, contrasts)
        is_small = math.prod(design.shape) <= _MOST_CELLS_TO_KEEP
        return cls(frame, design, design.array() if is_small else design)

    def on_rows(self, rows: np.ndarray) -> Self:
        """The same columns over some rows, by position from 0."""
        return self.of(self.frame.take(rows), self.design.contrasts)

    def with_terms(self, terms: Any) -> Self:
        """Other terms over the same rows, less any that a new variable lacks."""
        frame = self.frame.with_terms(terms)
        kept = {
            name: each for name, each in self.design.contrasts.items() if name in frame.predictors
        }
        return self.of(frame, kept)

    @property
    def terms(self) -> Terms:
        return self.frame.terms

    @cached_property
    def labels(self) -> list[str]:
        return list(self.terms.labels)

    @property
    def variables(self) -> list[frozenset[str]]:
        """The variables of each term."""
        return list(map(frozenset, self.terms.terms))

    @property
    def intercept(self) -> bool:
        return bool(self.terms.intercept)

    @property
    def response_name(self) -> str:
        return str(self.terms.response)

    @property
    def formula_text(self) -> str:
        return "\n".join(deparse_lines(self.frame.formula.node, 60))

    @cached_property
    def names(self) -> pd.Index:
        """The name of each column."""
        return object_index(self.design.names)

    @property
    def assign(self) -> np.ndarray:
        """The term of each column, counted from 1; the intercept's is 0."""
        return self.design.assign

    def estimable_names(self, solution: Solution) -> pd.Index:
        return self.names if solution.rank == solution.columns else self.names[solution.kept]

    def padded(self, values: np.ndarray, columns: Any = None, fill: float = np.nan) -> Any:
        """Values under their rows' names, with `fill` for any rows that `na_exclude` left out."""
        full, rows = self.frame.padded(values)
        if self.frame.omitted is not None and self.frame.omitted.exclude:
            full[self.frame.omitted.positions] = fill
        return labelled(full, rows, columns)

    @contextmanager
    def naming_infinite_columns(self) -> Iterator[None]:
        """Turn the solvers' discovery of a value that is not finite into a message."""
        try:
            yield
        except NotFiniteError:
            finite = np.all([np.isfinite(self.x[rows]).all(0) for rows in blocks_of(self.x)], 0)
            if finite.all():
                raise RError(
                    "NA/NaN/Inf arose in the fit: rescale the data or change the link"
                ) from None
            names = ", ".join(map(repr, self.names[~finite]))
            raise RError(f"NA/NaN/Inf in 'x': {names} must be finite") from None


def labelled(values: np.ndarray, rows: pd.Index, columns: Any = None) -> Any:
    """A named vector, or a matrix if `values` has columns."""
    if values.ndim == 1:
        return Vector(values, "double", rows)
    return Matrix(values, "double", [rows, columns])


def _check_weights(weights: np.ndarray) -> None:
    if not ((weights >= 0) & (weights < np.inf)).all():
        raise RError("missing, infinite or negative weights not allowed")
    if not weights.any():
        raise RError("no observations are informative: every weight is zero")


def _why_empty(frame: ModelFrame) -> str:
    if frame.omitted is None:
        return "the data, or its subset, has no rows"
    return "every row has an NA in some variable of the model"
