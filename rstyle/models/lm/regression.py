"""What the results of `lm` and `glm` share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.nan import NaN
from rstyle.formulas.accessors import model_matrix
from rstyle.formulas.notation import Formula
from rstyle.models.core.fit import Fit, SelectableFit
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.qr import Decomposition, decompose
from rstyle.numerics.regression.blocks import by_rows
from rstyle.numerics.regression.solution import Solution
from rstyle.objects import Frame, Matrix, RList, Vector, as_r
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.typing import DataLike


class Submodel(NamedTuple):
    """How well some of a design's columns fit."""

    rank: int
    deviance: float


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class DesignFit(Fit):
    """A fit to a design matrix, with the components that do not depend on the response."""

    training: RegressionData

    @property
    def model(self) -> Frame:
        frame = self.training.frame.as_frame()
        frame.set_r_attributes({"terms": self.terms})
        return frame

    @property
    def x(self) -> Matrix:
        """The model matrix."""
        return self.training.design.matrix()

    @property
    def formula(self) -> Formula:
        return self.training.frame.formula

    @property
    def assign(self) -> Vector:
        return Vector(self.training.assign.copy())

    @property
    def contrasts(self) -> RList | None:
        return RList(self.training.design.contrasts) if self.training.design.contrasts else None


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Regression(DesignFit, SelectableFit):
    """What linear and generalised linear fits share. `beta` is zero for aliased columns."""

    solution: Solution
    beta: np.ndarray
    deviance: float
    observed: np.ndarray

    reports_aliased = True
    usual_residuals = "working"

    @property
    def prior(self) -> np.ndarray | None:
        """The weights that the observations came with, if any."""
        return self.training.weights

    @property
    def working_weights(self) -> np.ndarray | None:
        """The weights of the least-squares problem that `solution` solves."""
        return self.prior

    @property
    def working_residuals(self) -> np.ndarray:
        raise NotImplementedError

    @property
    def eta(self) -> np.ndarray:
        """The linear predictor, offset included."""
        raise NotImplementedError

    @property
    def mu(self) -> np.ndarray:
        """The fitted means."""
        return self.eta

    def linear_predictor(self, cases: RegressionData) -> np.ndarray:
        """The linear predictor at some rows, with their offset."""
        values = by_rows(lambda block: block @ self.beta, cases.matrix)
        return values if cases.offset is None else values + cases.offset

    def working_response(self) -> np.ndarray:
        """What the least-squares problem regressed, with any offset taken off."""
        offset = self.training.offset
        return self.observed if offset is None else self.observed - offset

    def pearson_residuals(self) -> np.ndarray:
        raise NotImplementedError

    def deviance_residuals(self) -> np.ndarray:
        return self.pearson_residuals()

    def submodel(self, columns: np.ndarray) -> Submodel:
        """The fit of the same response to some columns of the design."""
        raise NotImplementedError

    @property
    def has_unit_dispersion(self) -> bool:
        return False

    @cached_property
    def dispersion(self) -> float:
        """The residual variance, or what stands for it."""
        return self.deviance / df if (df := self.df_residual) else NaN

    @property
    def test_df(self) -> float:
        """The degrees of freedom of a coefficient's test: infinite for a z test."""
        return np.inf if self.has_unit_dispersion else self.df_residual

    @cached_property
    def observations(self) -> int:
        """How many rows have weight."""
        return len(self.training) if self.prior is None else int(np.count_nonzero(self.prior))

    def named_by_row(self, values: np.ndarray) -> Vector:
        return Vector(values, "double", self.training.rows)

    def per_coefficient_pair(self, values: np.ndarray) -> Matrix:
        """A square matrix over the estimable coefficients."""
        names = self.training.estimable_names(self.solution)
        return Matrix(values, "double", [names, names])

    @property
    def coefficients(self) -> Vector:
        values = np.where(self.solution.aliased, np.nan, self.beta)
        return Vector(values, "double", self.training.names)

    @property
    def residuals(self) -> Vector:
        return self.named_by_row(self.working_residuals.copy())

    @property
    def fitted_values(self) -> Vector:
        return self.named_by_row(self.mu.copy())

    @property
    def y(self) -> Vector:
        """The response."""
        return self.named_by_row(self.observed.copy())

    @property
    def weights(self) -> Vector | None:
        return None if self.prior is None else Vector(self.prior.copy())

    @property
    def offset(self) -> Vector | None:
        return None if self.training.offset is None else Vector(self.training.offset.copy())

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_residual(self) -> int:
        return self.observations - self.rank

    @property
    def qr(self) -> Decomposition:
        return self._decompose()[0]

    @property
    def effects(self) -> Vector:
        return self._decompose()[1]

    def require_full_rank(self) -> None:
        """What `singular_ok=False` asks for."""
        if self.solution.aliased.any():
            names = ", ".join(self.training.names[self.solution.aliased])
            raise RError(f"singular fit encountered: other columns determine {names}")

    def _decompose(self) -> tuple[Decomposition, Vector]:
        return decompose(self.x, self.working_response(), self.working_weights, self.solution)

    def estimable_data(
        self,
    ) -> tuple[pd.Series, pd.DataFrame, np.ndarray | None, np.ndarray | None]:
        """The response, design, weights and offset, less aliased columns and rows of no weight."""
        training, kept = self.training, self.solution.kept
        used = slice(None) if self.prior is None else self.prior > 0
        return (
            pd.Series(self.observed, training.rows, name=training.response_name).loc[used],
            pd.DataFrame(training.matrix[:][:, kept], training.rows, training.names[kept]).loc[
                used
            ],
            None if self.prior is None else self.prior[used].copy(),
            None if training.offset is None else training.offset[used].copy(),
        )


@model_matrix.register
def _model_matrix(object: DesignFit, data: DataLike | None = None) -> Matrix:
    return object.training.cases(data).design.matrix()


def available_components(result: Result, names: str) -> tuple[str, ...]:
    """The listed components, less each one marked "?" that this result lacks."""
    return tuple(
        name.rstrip("?")
        for name in names.split()
        if name[-1] != "?" or getattr(result, name[:-1].replace(".", "_")) is not None
    )


def require_regression(fit: object, function: str) -> None:
    """Refuse anything but a fit from `lm`, `glm` or `aov`."""
    if not isinstance(fit, Regression):
        raise RError(
            f"{function}() needs a fit of one response from lm or glm, not {describe(as_r(fit))}"
        )
