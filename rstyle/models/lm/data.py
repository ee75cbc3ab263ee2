"""The data of a linear or generalised linear model."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas import accessors
from rstyle.formulas.frame import build_frame
from rstyle.models.core import Fit, FormulaData
from rstyle.models.core.reading import check_training
from rstyle.numerics.regression.blocks import Rows, blocks_of
from rstyle.numerics.regression.solution import Solution
from rstyle.numerics.regression.triangle import NotFiniteError
from rstyle.objects import Matrix
from rstyle.objects.labels import object_index
from rstyle.typing import FormulaLike, ListLike

_MOST_CELLS_TO_KEEP = 50_000


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class RegressionData(FormulaData):
    """A formula's data, with the intercept in its design, and the names of its columns."""

    @cached_property
    def matrix(self) -> Rows:
        """The design: an array if it is small, and otherwise built a block of rows at a time."""
        is_small = math.prod(self.design.shape) <= _MOST_CELLS_TO_KEEP
        return self.design.array() if is_small else self.design

    @property
    def has_many_responses(self) -> bool:
        return isinstance(self.y, Matrix)

    @cached_property
    def names(self) -> pd.Index:
        """The name of each column."""
        return object_index(self.design.names)

    def estimable_names(self, solution: Solution) -> pd.Index:
        return self.names if solution.rank == solution.columns else self.names[solution.kept]

    def without_padding(self, values: np.ndarray) -> np.ndarray:
        """The values of `per_row`, less the rows that `na_exclude` dropped."""
        if self.omitted is None or not self.omitted.exclude:
            return values
        return np.delete(values, self.omitted.positions, axis=0)

    @contextmanager
    def naming_infinite_columns(self) -> Iterator[None]:
        """Turn the solvers' discovery of a value that is not finite into a message."""
        try:
            yield
        except NotFiniteError:
            finite = np.all(
                [np.isfinite(self.matrix[rows]).all(0) for rows in blocks_of(self.matrix)], 0
            )
            if finite.all():
                raise RError(
                    "NA/NaN/Inf arose in the fit: rescale the data or change the link"
                ) from None
            names = ", ".join(map(repr, self.names[~finite]))
            raise RError(f"NA/NaN/Inf in 'x': {names} must be finite") from None


def read_regression(
    formula: FormulaLike | Fit | pd.DataFrame, contrasts: ListLike | None, **frame_arguments: Any
) -> RegressionData:
    """The data of a call. As in R, a fit or a data frame can stand for its formula."""
    given = {name: value for name, value in frame_arguments.items() if value is not None}
    if isinstance(formula, Fit) and isinstance(formula.training, RegressionData) and not given:
        frame, contrasts = formula.training.frame, contrasts or formula.training.design.contrasts
    else:
        if isinstance(formula, pd.DataFrame):  # The first column on the others.
            given.setdefault("data", formula)
        if isinstance(formula, Fit | pd.DataFrame):
            formula = accessors.formula(formula)
        frame = build_frame(formula, **given)
    if frame.response is None:
        raise RError("the formula needs a response, as in 'y ~ x'")
    training = RegressionData.of(frame, contrasts, intercept=True)
    check_training(training)
    return training
