"""The one form of a model's data: its training rows, some of them, or new rows coded like them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.missing import Omitted
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.new_data import new_frame
from rstyle.formulas.variables import Variable, taken
from rstyle.models.core.columns import ColumnReader
from rstyle.models.core.predictors import Predictors
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_factor, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.syntax.deparser import deparse_lines
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ModelData(ABC):
    """Predictors, with any response, weights and offset. Models need not ask how they were given.

    `omitted` records the rows that were dropped for their NAs.
    """

    y: Variable | None = None
    weights: np.ndarray | None = None
    offset: np.ndarray | None = None
    omitted: Omitted | None = None

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def rows(self) -> pd.Index | None:
        """The rows' labels, where R has any."""

    @property
    @abstractmethod
    def x(self) -> Predictors:
        """The predictors as a matrix of numbers."""

    @property
    @abstractmethod
    def variables(self) -> dict[str, Variable]:
        """The predictors by name, with factors as factors."""

    @abstractmethod
    def read(self, newdata: DataLike | MatrixLike, argument: str = "newdata") -> Self:
        """Every row of `newdata`, checked against these predictors and coded as they are."""

    @abstractmethod
    def as_frame(self) -> Frame:
        """R's model frame."""

    def take(self, rows: np.ndarray) -> Self:
        """Some rows, by position from 0. Columns and levels keep their meaning."""
        y, weights, offset = (_take(each, rows) for each in (self.y, self.weights, self.offset))
        return replace(self, y=y, weights=weights, offset=offset, omitted=None)

    def cases(self, newdata: DataLike | MatrixLike | None) -> Self:
        """The rows that `predict` is asked about: those of `newdata`, or else these."""
        return self if newdata is None else self.read(newdata)

    @property
    def xlevels(self) -> RList:
        """The levels of each predictor that is a factor."""
        factors = ((name, x) for name, x in self.variables.items() if isinstance(x, Factor))
        return RList({name: as_vector(cells.levels) for name, cells in factors})

    @cached_property
    def classes(self) -> Factor:
        """The response as a factor."""
        if isinstance(y := self._response(), Matrix):
            raise RError(f"the response must be one class for each row, not {y.shape[1]} columns")
        return as_factor(y)

    @property
    def levels(self) -> list[str]:
        """The levels of the response; there are none in regression."""
        return self.y.levels if isinstance(self.y, Factor) else []

    @property
    def row_weights(self) -> np.ndarray:
        """The weights, or else ones."""
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def observations(self) -> int:
        """How many rows have any weight."""
        return len(self) if self.weights is None else int(np.count_nonzero(self.weights))

    def with_classes(self) -> Self:
        """The same data with a factor as its response, so that any subset knows every class."""
        return replace(self, y=self.classes)

    def numeric_response(self) -> np.ndarray:
        """The response as finite numbers."""
        y = self._response()
        if isinstance(y, Factor) or y.kind not in NUMERIC_KINDS:
            raise RError("the response must be numeric, not a factor or text")
        values = y.values.astype(np.float64, copy=False)
        if not np.isfinite(values).all():
            raise RError("NA/NaN/Inf in 'y': the response must be finite")
        return values

    def per_row(
        self,
        values: np.ndarray,
        columns: Sequence[str] | pd.Index | None = None,
        fill: float = np.nan,
    ) -> Vector | Matrix:
        """Numbers under their rows' labels, with `fill` in the rows that `na_exclude` dropped."""
        rows, omitted = self.rows, self.omitted
        if omitted is not None and omitted.exclude:
            whole = np.full((len(omitted.rows), *values.shape[1:]), fill, dtype=np.float64)
            whole[np.delete(np.arange(len(whole)), omitted.positions)] = values
            values, rows = whole, omitted.rows
        if values.ndim == 1:
            return Vector(values, "double", rows)
        return Matrix(values, "double", [rows, columns])

    def _response(self) -> Variable:
        if self.y is None:
            raise RError('the formula needs a response on its left, as in "y ~ a + b"')
        return self.y


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class FormulaData(ModelData):
    """Data that a formula picked. `x` is R's model matrix, with its `intercept` only if asked."""

    frame: ModelFrame
    contrasts: ListLike | None = None
    intercept: bool = False

    @classmethod
    def of(cls, frame: ModelFrame, contrasts: ListLike | None, intercept: bool) -> Self:
        """A model frame's data, unchecked. For training data, see `from_frame`."""
        return cls(
            y=frame.response,
            weights=frame.weights,
            offset=frame.offset,
            omitted=frame.omitted,
            frame=frame,
            contrasts=contrasts,
            intercept=intercept,
        )

    def __len__(self) -> int:
        return len(self.frame)

    def __getstate__(self) -> dict[str, object]:
        """The user's `contrasts` may be functions, which need not pickle once they have served."""
        return vars(self) | {"contrasts": self._contrasts_in_use()}

    @property
    def rows(self) -> pd.Index:
        return self.frame.rows

    @property
    def terms(self) -> Terms:
        return self.frame.terms

    @cached_property
    def labels(self) -> list[str]:
        return list(self.terms.labels)

    @property
    def term_variables(self) -> list[frozenset[str]]:
        """The variables of each term."""
        return list(map(frozenset, self.terms.terms))

    @property
    def has_intercept(self) -> bool:
        return bool(self.terms.intercept)

    @property
    def response_name(self) -> str:
        return str(self.terms.response)

    @property
    def formula_text(self) -> str:
        return "\n".join(deparse_lines(self.frame.formula.node, 60))

    @cached_property
    def design(self) -> Design:
        return Design(self.frame, self.contrasts, self.intercept)

    @property
    def assign(self) -> np.ndarray:
        """The term of each column, counted from 1; the intercept's is 0."""
        return self.design.assign

    @cached_property
    def x(self) -> Predictors:
        if not self.design.shape[1]:
            raise RError("the formula has no predictors")
        return Predictors(self.design, self.rows, list(self.design.names))

    @property
    def variables(self) -> dict[str, Variable]:
        return self.frame.predictors

    def read(self, newdata: DataLike | MatrixLike, argument: str = "newdata") -> Self:
        frame = new_frame(self.frame.blueprint, newdata)
        return self.of(frame, self._contrasts_in_use(), self.intercept)

    def take(self, rows: np.ndarray) -> Self:
        frame = self.frame.take(rows)
        return replace(super().take(rows), frame=frame, contrasts=self._contrasts_in_use())

    def with_terms(self, terms: FormulaLike) -> Self:
        """Other terms on the same rows, less any rows on which a new variable is NA."""
        frame, used = self.frame.with_terms(terms), self.design.contrasts
        contrasts = {name: each for name, each in used.items() if name in frame.predictors}
        return self.of(frame, contrasts, self.intercept)

    def as_frame(self) -> Frame:
        return self.frame.as_frame()

    def _contrasts_in_use(self) -> ListLike | None:
        """A design settles every factor's contrasts. Trees never make one, and need none."""
        return self.design.contrasts if "design" in vars(self) else self.contrasts


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MatrixData(ModelData):
    """Data given as a matrix or a frame. In `x` a factor is its codes, from 1."""

    predictors: Predictors
    reader: ColumnReader

    def __len__(self) -> int:
        return len(self.predictors)

    @property
    def rows(self) -> pd.Index | None:
        return self.predictors.rows

    @property
    def x(self) -> Predictors:
        return self.predictors

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """Columns without names are V1, V2 and so on."""
        names = self.x.names or [f"V{j + 1}" for j in range(self.x.width)]
        variables: dict[str, Variable] = {}
        for position, (name, values) in enumerate(zip(names, self.x.values[:].T)):
            if name in variables:
                raise RError(f"two predictors are named {name!r}")
            variables[name] = self.reader.decoded(position, values)
        return variables

    def read(self, newdata: DataLike | MatrixLike, argument: str = "newdata") -> Self:
        return type(self)(predictors=self.reader.read(newdata, argument), reader=self.reader)

    def take(self, rows: np.ndarray) -> Self:
        return replace(super().take(rows), predictors=self.predictors.take(rows))

    def as_frame(self) -> Frame:
        """The response, as "y", and then the predictors."""
        response = [("y", self.y)] if isinstance(self.y, Vector | Factor) else []
        weights = [] if self.weights is None else [("(weights)", Vector(self.weights))]
        columns = [*response, *spread(self.variables), *weights]
        return Frame.of(columns, row_numbers(len(self)) if self.rows is None else self.rows)


def spread(variables: Mapping[str, Variable]) -> Iterator[tuple[str, Vector | Factor]]:
    """Variables as the columns of a frame. A matrix `m` gives `m.1`, `m.2` and so on."""
    for name, cells in variables.items():
        if isinstance(cells, Matrix):
            for number, column in enumerate(cells.values.T, 1):
                yield f"{name}.{number}", Vector(column, cells.kind)
        else:
            yield name, cells


def _take(cells: Variable | np.ndarray | None, rows: np.ndarray) -> Any:
    if isinstance(cells, np.ndarray):
        return cells[rows]
    return None if cells is None else taken({"": cells}, rows)[""]
