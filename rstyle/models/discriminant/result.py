"""What `lda` and `qda` return."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.generics import coef
from rstyle.models.core import Call, Fit, FormulaData, ModelData
from rstyle.models.core.predictors import Predictors
from rstyle.models.discriminant.estimation import Grouped, Settings
from rstyle.numerics.discriminant import linear, quadratic
from rstyle.numerics.max_col import max_col
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Matrix, RList, Vector, as_vector
from rstyle.objects.labels import as_labels


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class DiscriminantFit(Fit, ABC):
    """What the two analyses share. `lev` has every level, and `groups` those with rows."""

    pooled: ClassVar[bool]

    prior: Vector
    counts: Vector
    means: Matrix
    scaling: Matrix
    groups: list[str]
    settings: Settings

    def component_names(self) -> tuple[str, ...]:
        if self.terms is None:
            return self.components
        return (*self.components, "terms", "xlevels", *["na.action"] * (self.na_action is not None))

    @property
    def lev(self) -> Vector:
        return as_vector(self.training.classes.levels)

    @property
    def N(self) -> int:
        return len(self.training)

    @classmethod
    def of(cls, training: ModelData, settings: Settings, call: Call) -> Self:
        grouped = Grouped(training, settings, cls.pooled)
        groups = as_labels(grouped.names)
        names, width = training.x.names, training.x.width
        columns = names or range(1, width + 1)
        return cls(
            prior=Vector(grouped.prior, names=groups),
            counts=Vector(grouped.groups.counts, names=groups),
            means=Matrix(grouped.groups.means, dimnames=[groups, columns]),
            call=call,
            groups=grouped.names,
            training=training,
            settings=settings,
            **cls._estimates(grouped),
        )

    @classmethod
    def leave_one_out(cls, training: ModelData, settings: Settings, call: Call) -> RList:
        grouped = Grouped(training, settings, cls.pooled)
        posterior = mark_undefined(cls._posteriors_left_out(grouped))
        found = _classified(posterior, training.x, grouped.names, training.classes.levels)
        if not isinstance(training, FormulaData):
            return RList({**found, "call": call})
        return RList({**found, "terms": training.terms, "call": call, "xlevels": training.xlevels})

    def refit(self, training: ModelData) -> Self:
        return self.of(training.with_classes(), self.settings, self.call)

    def predict_response(self, cases: ModelData) -> Factor:
        return self.classify(cases.x, self.prior.values)["class"]

    @abstractmethod
    def classify(self, x: Predictors, prior: Floats) -> RList:
        """What `predict` gives."""

    @staticmethod
    @abstractmethod
    def _estimates(grouped: Grouped) -> dict[str, Any]:
        """`scaling`, and the fields that only this kind of fit has."""

    @staticmethod
    @abstractmethod
    def _posteriors_left_out(grouped: Grouped) -> Floats: ...


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LdaFit(DiscriminantFit):
    """`scaling` gives the discriminants, and `svd` each one's ratio of between to within spread."""

    r_class = "lda"
    pooled = True
    components = ("prior", "counts", "means", "scaling", "lev", "svd", "N", "call")

    svd: Vector

    @property
    def trace_shares(self) -> Floats:
        """Each discriminant's share of the variation between groups."""
        squares = self.svd.values**2
        return squares / squares.sum()

    def classify(self, x: Predictors, prior: Floats, dimensions: int | None = None) -> RList:
        scaling = self.scaling.values[:, :dimensions]
        posterior, scores = linear.classify(x.values, self.means.values, scaling, prior)
        found = _classified(posterior, x, self.groups, self.training.classes.levels)
        names = [f"LD{i + 1}" for i in range(scaling.shape[1])]
        return RList({**found, "x": Matrix(scores, dimnames=[x.rows, names])})

    @staticmethod
    def _estimates(grouped: Grouped) -> dict[str, Any]:
        within, sphering = grouped.sphered()
        scaling, ratios = within.discriminants(sphering, grouped.prior, grouped.settings.tol)
        if not len(ratios):
            raise RError("group means are numerically identical, so nothing tells the groups apart")
        names = [f"LD{i + 1}" for i in range(len(ratios))]
        return {
            "scaling": Matrix(scaling, dimnames=[grouped.training.x.names, names]),
            "svd": Vector(ratios),
        }

    @staticmethod
    def _posteriors_left_out(grouped: Grouped) -> Floats:
        within, sphering = grouped.sphered()
        return within.leave_one_out(sphering, grouped.prior)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class QdaFit(DiscriminantFit):
    """`scaling` makes each group spherical, and `ldet` is its covariance's log determinant."""

    r_class = "qda"
    pooled = False
    components = ("prior", "counts", "means", "scaling", "ldet", "lev", "N", "call")

    ldet: Vector

    def classify(self, x: Predictors, prior: Floats) -> RList:
        spherings = np.ascontiguousarray(np.moveaxis(self.scaling.values, -1, 0))
        densities = quadratic.Densities(self.means.values, spherings, self.ldet.values)
        posterior = quadratic.classify(x.values, densities, prior)
        return RList(_classified(posterior, x, self.groups, self.training.classes.levels))

    @staticmethod
    def _estimates(grouped: Grouped) -> dict[str, Any]:
        densities, x = grouped.densities(), grouped.training.x
        dimnames = [x.names, range(1, x.width + 1), grouped.names]
        return {
            "scaling": Matrix(np.moveaxis(densities.spherings, 0, -1), dimnames=dimnames),
            "ldet": Vector(densities.log_determinants),
        }

    @staticmethod
    def _posteriors_left_out(grouped: Grouped) -> Floats:
        ddof = grouped.settings.ddof
        return quadratic.leave_one_out(grouped.groups, grouped.densities(), grouped.prior, ddof)


def _classified(
    posterior: Floats, x: Predictors, groups: list[str], levels: list[str]
) -> dict[str, Factor | Matrix]:
    """R's `class` and `posterior`. Near ties are broken at random, as in R."""
    code_of = {level: code for code, level in enumerate(levels)}
    codes = np.array([*(code_of[group] for group in groups), -1])[max_col(posterior)]
    return {
        "class": Factor.of(codes, levels),
        "posterior": Matrix(posterior, dimnames=[x.rows, groups]),
    }


@coef.register
def _coef(object: LdaFit) -> Matrix:
    return object.scaling.copy()
