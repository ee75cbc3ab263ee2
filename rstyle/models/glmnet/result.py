"""A fitted path, with R's components."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.generics import deviance
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.glmnet.data import (
    CLASS_FAMILIES,
    class_names,
    numbers_of,
    problem_of,
    read_offset,
)
from rstyle.models.glmnet.sparse_matrix import SparseMatrix
from rstyle.numerics.elastic_net.likelihoods import inverse_link
from rstyle.numerics.elastic_net.path import Path, fit_paths
from rstyle.numerics.elastic_net.problem import Problem, Settings
from rstyle.numerics.elastic_net.solver import DegenerateError
from rstyle.objects import Factor, Matrix, RList, Vector, as_vector
from rstyle.typing import MatrixLike

_R_CLASSES = {
    "gaussian": "elnet",
    "binomial": "lognet",
    "poisson": "fishnet",
    "multinomial": "multnet",
}
_SHORTFALLS = {
    "maxit": "convergence was not reached within maxit={0.maxit:g} passes",
    "pmax": "the number of nonzero coefficients exceeds pmax={0.pmax:g}",
}


def checked_paths(problem: Problem, settings: Settings, folds: Sequence[slice] = ()) -> list[Path]:
    """`fit_paths`, with an error or a warning for any that fell short."""
    try:
        paths = fit_paths(problem, settings, folds)
    except DegenerateError as error:
        raise RError(f"{error}{', in all the rows or without some fold' * bool(folds)}") from None
    for path in paths:
        if path.limit is not None:
            cause = _SHORTFALLS[path.limit].format(settings.control)
            if not len(path.lambdas):
                raise RError(f"{cause} at the first lambda")
            warn(f"{cause} at lambda {len(path.lambdas) + 1}; solutions for larger ones returned")
    return paths


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GlmnetFit(Fit):
    """The coefficients at each lambda. For a multinomial, `beta` is a list by class."""

    path: Path
    settings: Settings

    @classmethod
    def of(cls, training: ModelData, settings: Settings, call: Call) -> Self:
        """Fit the path."""
        (path,) = checked_paths(problem_of(training, settings.family), settings)
        return cls(call=call, training=training, path=path, settings=settings)

    def component_names(self) -> tuple[str, ...]:
        by_class, has_classes = self.is_multinomial, self.settings.family in CLASS_FAMILIES
        return (
            *("a0", "beta", *["dfmat"] * by_class, "df", "dim", "lambda", "dev.ratio", "nulldev"),
            *("npasses", "jerr", "offset", *["classnames"] * has_classes, *["grouped"] * by_class),
            *("call", "nobs"),
        )

    @property
    def r_class(self) -> list[str]:
        return [_R_CLASSES[self.settings.family], "glmnet"]

    @property
    def is_multinomial(self) -> bool:
        return self.settings.family == "multinomial"

    @property
    def step_names(self) -> list[str]:
        """R's name for each lambda."""
        return [f"s{step}" for step in range(len(self.path.lambdas))]

    @property
    def column_names(self) -> list[str]:
        return self.training.x.names or [f"V{j + 1}" for j in range(self.training.x.width)]

    @property
    def a0(self) -> Vector | Matrix:
        if self.is_multinomial:
            return Matrix(self.path.intercepts, dimnames=[self.classnames, self.step_names])
        return Vector(self.path.intercepts[0], names=self.step_names)

    @property
    def beta(self) -> SparseMatrix | RList:
        return self.by_class(self.coefficients_at(None)[:, 1:], self.column_names, self.step_names)

    @property
    def dfmat(self) -> Matrix:
        counts = np.count_nonzero(self.path.beta, axis=2)
        return Matrix(counts, dimnames=[self.classnames, self.step_names])

    @property
    def df(self) -> Vector:
        return Vector(np.count_nonzero(self.path.beta.any(axis=0), axis=1))

    @property
    def dim(self) -> Vector:
        return Vector(np.array([self.training.x.width, len(self.path.lambdas)]))

    @property
    def lambda_(self) -> Vector:
        return Vector(self.path.lambdas)

    @property
    def dev_ratio(self) -> Vector:
        return Vector(self.path.dev_ratios)

    @property
    def nulldev(self) -> float:
        return float(self.path.null_deviance)

    @property
    def npasses(self) -> int:
        return self.path.sweeps

    @property
    def jerr(self) -> int:
        """R's code for a path that was cut short."""
        if self.path.limit is None:
            return 0
        return -len(self.path.lambdas) - 1 - 10_000 * (self.path.limit == "pmax")

    @property
    def offset(self) -> bool:
        return self.training.offset is not None

    @property
    def classnames(self) -> Vector:
        return as_vector(class_names(self.training))

    @property
    def grouped(self) -> bool:
        return False

    @property
    def nobs(self) -> int:
        return len(self.training)

    def coefficients_at(self, s: np.ndarray | None) -> np.ndarray:
        """By linear predictor, term and lambda, with the intercept first."""
        intercepts, beta = self.path.at(s)
        whole = np.zeros((len(beta), 1 + self.training.x.width, beta.shape[1]))
        whole[:, 0], whole[:, 1 + self.path.columns] = intercepts, beta.transpose(0, 2, 1)
        return whole

    def by_class(self, cells: np.ndarray, *dimnames: list[str]) -> SparseMatrix | RList:
        """A matrix for each linear predictor: the only one, or a list of them."""
        matrices = [SparseMatrix(each, dimnames=dimnames) for each in cells]
        return RList(matrices, self.classnames) if self.is_multinomial else matrices[0]

    def by_case(self, cells: np.ndarray, rows: pd.Index | None, steps: list[str]) -> Matrix:
        """What `link` gives, or its like, in R's shape: by case, any class, and lambda."""
        if self.is_multinomial:
            return Matrix(cells.transpose(2, 0, 1), dimnames=[rows, self.classnames, steps])
        return Matrix(cells[0].T, dimnames=[rows, steps])

    def link(
        self, cases: ModelData, s: np.ndarray | None, offset: MatrixLike | None = None
    ) -> np.ndarray:
        """The linear predictors, by predictor, lambda and case."""
        eta = self.path.link(numbers_of(cases.x), s)
        offset = cases.offset if offset is None else offset
        if (offset is not None) != self.offset:
            used = "used an offset, so give" if self.offset else "used no offset, so leave out"
            raise RError(f"the fit {used} 'newoffset'")
        if offset is not None:
            eta += read_offset(offset, eta.shape[::2], "newoffset")[:, None]
        return eta

    def class_codes(self, eta: np.ndarray) -> np.ndarray:
        """The likeliest class by lambda and case, from 0; it is -1 where a predictor is NA."""
        codes = eta.argmax(axis=0) if self.is_multinomial else eta[0] > 0
        return np.where(np.isnan(eta[0]), -1, codes)

    def response_at(self, cases: ModelData, s: float) -> Factor | Vector:
        """The class or the mean of each case at one lambda."""
        eta = self.link(cases, np.array([s]))
        if self.settings.family in CLASS_FAMILIES:
            return Factor.of(self.class_codes(eta)[0], class_names(self.training))
        return Vector(inverse_link(self.settings.family, eta)[0, 0])

    def refit(self, training: ModelData) -> Self:
        return self.of(training, self.settings, self.call)

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        """At the last lambda, which is the only one if the user gave but one."""
        return self.response_at(cases, self.path.lambdas[-1])


@deviance.register
def _deviance(object: GlmnetFit) -> Vector:
    """The deviance at each lambda."""
    return Vector((1 - object.path.dev_ratios) * object.path.null_deviance)
