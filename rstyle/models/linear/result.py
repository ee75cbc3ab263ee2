"""What `lm` and `glm` return."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.model_terms import Terms
from rstyle.models.linear.decomposition import Decomposition, decompose
from rstyle.models.linear.model import Model
from rstyle.models.linear.origin import Origin
from rstyle.models.linear.tails import quotient
from rstyle.numerics.regression.solution import Solution
from rstyle.objects import Frame, Matrix, RList, Vector, as_r
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


class Submodel(NamedTuple):
    """How well some of a design's columns fit."""

    rank: int
    deviance: float


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Fit(Result):
    """A fit of any kind: its call, and the components that only the model decides."""

    call: ModelCall
    spec: Model
    origin: Origin

    def refitted(self, spec: Model) -> Self:
        """The same kind of fit, with the same settings, to another model or other rows."""
        raise NotImplementedError

    def on_rows(self, rows: np.ndarray) -> Self:
        """The fit to some of its rows, by position from 0; the columns keep their meaning."""
        return self.refitted(self.spec.on_rows(rows))

    @property
    def terms(self) -> Terms:
        return self.spec.terms

    @property
    def model(self) -> Frame:
        return self.spec.frame.as_frame()

    @property
    def x(self) -> Matrix:
        """The model matrix."""
        return self.spec.design.matrix()

    @property
    def assign(self) -> Vector:
        return Vector(self.spec.assign.copy())

    @property
    def na_action(self) -> Vector | None:
        omitted = self.spec.frame.omitted
        return None if omitted is None else omitted.as_vector()

    @property
    def contrasts(self) -> RList | None:
        return RList(self.spec.design.contrasts) if self.spec.design.contrasts else None

    @property
    def xlevels(self) -> RList:
        levels = self.spec.frame.blueprint.xlevels
        return RList({name: as_r(list(each)) for name, each in levels.items()})


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Regression(Fit):
    """What linear and generalised linear fits share. `beta` is zero for aliased columns."""

    solution: Solution
    beta: np.ndarray
    deviance: float
    observed: np.ndarray
    anova: Frame | None = None

    lists_aliased = True

    @property
    def prior(self) -> np.ndarray | None:
        """The weights that the observations came with, if any."""
        return self.spec.frame.weights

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

    def working_response(self) -> np.ndarray:
        """What the least-squares problem regressed, with any offset taken off."""
        offset = self.spec.frame.offset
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
        return float(quotient(self.deviance if self.df_residual else 0.0, self.df_residual))

    @property
    def test_df(self) -> float:
        """The degrees of freedom of a coefficient's test: infinite for a z test."""
        return np.inf if self.has_unit_dispersion else self.df_residual

    @cached_property
    def observations(self) -> int:
        """How many rows have weight."""
        return self.spec.x.shape[0] if self.prior is None else int(np.count_nonzero(self.prior))

    def per_row(self, values: np.ndarray) -> Vector:
        return Vector(values, "double", self.spec.frame.rows)

    def per_coefficient_pair(self, values: np.ndarray) -> Matrix:
        """A square matrix over the estimable coefficients."""
        names = self.spec.estimable_names(self.solution)
        return Matrix(values, "double", [names, names])

    @property
    def coefficients(self) -> Vector:
        values = np.where(self.solution.aliased, np.nan, self.beta)
        return Vector(values, "double", self.spec.names)

    @property
    def residuals(self) -> Vector:
        return self.per_row(self.working_residuals.copy())

    @property
    def fitted_values(self) -> Vector:
        return self.per_row(self.mu.copy())

    @property
    def y(self) -> Any:
        """The response."""
        return self.per_row(self.observed.copy())

    @property
    def weights(self) -> Vector | None:
        return None if self.prior is None else Vector(self.prior.copy())

    @property
    def offset(self) -> Vector | None:
        return None if self.spec.frame.offset is None else Vector(self.spec.frame.offset.copy())

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_residual(self) -> int:
        return self.observations - self.rank

    @property
    def qr(self) -> Decomposition:
        return decompose(self)[0]

    @property
    def effects(self) -> Vector:
        return decompose(self)[1]

    def to_statsmodels(self) -> Any:
        """The same model as a result of statsmodels, without any aliased columns."""
        from rstyle.models.linear.bridge import to_statsmodels

        return to_statsmodels(self)


def present(result: Result, names: str) -> tuple[str, ...]:
    """The listed components, less each one marked "?" that this result lacks."""
    return tuple(
        name.rstrip("?")
        for name in names.split()
        if name[-1] != "?" or getattr(result, name[:-1].replace(".", "_")) is not None
    )


def require_regression(fit: Any, function: str) -> None:
    """Refuse anything but a fit from `lm`, `glm` or `aov`."""
    if not isinstance(fit, Regression):
        raise RError(
            f"{function}() needs a fit of one response from lm or glm, not {describe(as_r(fit))}"
        )
