"""A model's predictors as a matrix of numbers."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.numerics.parallel import in_threads
from rstyle.numerics.regression.blocks import Rows, blocks_of
from rstyle.objects.labels import take_labels


@dataclass(frozen=True, eq=False)
class Predictors:
    """Numbers, with the labels of their rows and the names of their columns.

    `values[a:b]` gives a block of rows, which may be made only then, or be a view of the data.
    """

    values: Rows
    rows: pd.Index | None
    names: list[str] | None

    def __len__(self) -> int:
        return self.values.shape[0]

    @property
    def width(self) -> int:
        return self.values.shape[1]

    def array(self, order: Literal["C", "F"] = "C") -> np.ndarray:
        """The numbers in an array of their own."""
        out = np.empty(self.values.shape, order=order)
        list(in_threads(lambda rows: np.copyto(out[rows], self.values[rows]), blocks_of(out)))
        return out

    def finite_array(self, argument: str = "x", order: Literal["C", "F"] = "C") -> np.ndarray:
        """`array`, or an error that says where the first NA or infinity is."""
        values = self.array(order)
        if not np.isfinite(values).all():
            raise RError(
                f"no missing or infinite values are allowed: '{argument}' has "
                f"{self.first_not_finite()}; drop such rows, as with na_omit()"
            )
        return values

    def copy(self) -> Self:
        """A copy that later changes to the user's data cannot reach."""
        return replace(self, values=self.array("F"))

    def take(self, rows: np.ndarray) -> Self:
        """Some rows, by position from 0."""
        values = self.values[: rows.max(initial=-1) + 1].T.take(rows, axis=1).T
        return replace(self, values=values, rows=take_labels(self.rows, rows))

    def column_label(self, position: int) -> str:
        """A column's name in quotes, or else its number."""
        name = self.names and self.names[position]
        return repr(name) if name else str(position + 1)

    def first_not_finite(self) -> str:
        """Where the first NA, NaN or Inf is, for a message."""
        values = self.values[:]
        row, column = np.argwhere(~np.isfinite(values))[0]
        what = "NA" if np.isnan(values[row, column]) else "Inf"
        return f"{what} in row {row + 1} of column {self.column_label(column)}"
