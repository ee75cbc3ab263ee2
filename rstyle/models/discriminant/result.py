"""What `lda` and `qda` return."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.formulas.model_terms import Terms
from rstyle.generics import coef, nobs
from rstyle.models.discriminant.estimation import Grouped, Settings
from rstyle.models.linear.origin import Origin
from rstyle.models.training import Training
from rstyle.numerics.discriminant import quadratic
from rstyle.numerics.discriminant.groups import Floats
from rstyle.numerics.max_col import max_col
from rstyle.objects import Factor, Matrix, RList, Vector, as_vector
from rstyle.objects.labels import as_labels
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Discriminant(Result):
    """What the two analyses share. `lev` has every level, and `groups` those with rows."""

    pooled: ClassVar[bool]

    prior: Vector
    counts: Vector
    means: Matrix
    scaling: Matrix
    call: ModelCall
    groups: list[str]
    training: Training
    settings: Settings
    origin: Origin | None = None

    def component_names(self) -> tuple[str, ...]:
        frame = self.training.frame
        if frame is None:
            return self.components
        return (*self.components, "terms", "xlevels", *["na.action"] * (frame.omitted is not None))

    @property
    def terms(self) -> Terms | None:
        return None if self.training.frame is None else self.training.frame.terms

    @property
    def xlevels(self) -> RList:
        levels = {} if self.training.frame is None else self.training.frame.blueprint.xlevels
        return RList({name: as_vector(each) for name, each in levels.items()})

    @property
    def na_action(self) -> Vector | None:
        omitted = None if self.training.frame is None else self.training.frame.omitted
        return None if omitted is None else omitted.as_vector()

    @property
    def lev(self) -> Vector:
        return as_vector(self.training.y.levels)

    @property
    def N(self) -> int:
        return len(self.training.y)

    @classmethod
    def fit(cls, training: Training, settings: Settings, call: ModelCall) -> Self:
        grouped = Grouped(training.kept(), settings, cls.pooled)
        groups = as_labels(grouped.names)
        names, width = training.x.names, training.x.width
        columns = names or range(1, width + 1)
        return cls(
            prior=Vector(grouped.prior, names=groups),
            counts=Vector(grouped.groups.counts, names=groups),
            means=Matrix(grouped.groups.means, dimnames=[groups, columns]),
            call=call,
            groups=grouped.names,
            training=grouped.training,
            settings=settings,
            **cls._estimates(grouped),
        )

    @classmethod
    def leave_one_out(cls, training: Training, settings: Settings, call: ModelCall) -> RList:
        grouped = Grouped(training, settings, cls.pooled)
        posterior = mark_undefined(cls._posteriors_left_out(grouped))
        found = classified(posterior, training.x.rows, grouped.names, training.y.levels)
        return RList({**found, "call": call})

    @staticmethod
    def _estimates(grouped: Grouped) -> dict[str, Any]:
        raise NotImplementedError

    @staticmethod
    def _posteriors_left_out(grouped: Grouped) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Linear(Discriminant):
    """`scaling` gives the discriminants, and `svd` the spread between over within along each."""

    r_class = "lda"
    pooled = True
    components = ("prior", "counts", "means", "scaling", "lev", "svd", "N", "call")

    svd: Vector

    @property
    def trace_shares(self) -> Floats:
        """Each discriminant's share of the variation between groups."""
        squares = self.svd.values**2
        return squares / squares.sum()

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
class Quadratic(Discriminant):
    """`scaling` makes each group spherical, and `ldet` is its covariance's log determinant."""

    r_class = "qda"
    pooled = False
    components = ("prior", "counts", "means", "scaling", "ldet", "lev", "N", "call")

    ldet: Vector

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
        lost = grouped.settings.lost
        return quadratic.leave_one_out(grouped.groups, grouped.densities(), grouped.prior, lost)


def classified(
    posterior: Floats, rows: pd.Index | None, groups: list[str], levels: list[str]
) -> dict[str, Any]:
    """R's `class` and `posterior`. Near ties are drawn for, as in R."""
    code_of = {level: code for code, level in enumerate(levels)}
    codes = np.array([*(code_of[group] for group in groups), -1])[max_col(posterior)]
    return {
        "class": Factor.of(codes, levels),
        "posterior": Matrix(posterior, dimnames=[rows, groups]),
    }


@coef.register
def _coef(object: Linear) -> Matrix:
    return object.scaling.copy()


@nobs.register
def _nobs(object: Discriminant) -> int:
    return object.N
