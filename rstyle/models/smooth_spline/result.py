"""A smoothing spline, with its choice of smoothness."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from rstyle.base import as_integer
from rstyle.base.arguments import count
from rstyle.errors import RError, warn
from rstyle.models.core import Call, Fit, ModelData
from rstyle.numerics.optimisation.brent import Lowest
from rstyle.numerics.smoothers.smoothing_spline import (
    Basis,
    Curve,
    Search,
    Smoother,
    WeightedBasis,
    knot_count,
)
from rstyle.numerics.smoothers.ties import Ties
from rstyle.objects import NA, RList, Vector
from rstyle.typing import NumberLike


class Settings(NamedTuple):
    """`penalty` is R's lambda. `knots` are given, or counted, or by default if None."""

    df: float | None
    spar: float | None
    penalty: float | None
    cv: bool | None
    knots: np.ndarray | Callable[[int], NumberLike] | int | None
    df_offset: float
    df_cost: float
    search: Search
    tol: float | None
    keep_data: bool


@dataclass(frozen=True, eq=False)
class Pooled:
    """The data at each distinct x: the mean of y and the total weight. Weights average 1."""

    ties: Ties
    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    row_y: np.ndarray
    row_weights: np.ndarray
    tol: float

    @classmethod
    def of(cls, training: ModelData, tol: float | None) -> Self:
        x, y, given = training.x.values[:][:, 0], training.numeric_response(), training.weights
        weights = np.ones(len(x)) if given is None else given * np.sum(given > 0) / given.sum()
        if tol is None:
            tol = 1e-6 * float(np.subtract(*np.quantile(x, [0.75, 0.25])))
        if tol <= 0:
            raise RError("'tol' must be strictly positive; give it if most x are equal")
        ties = Ties.of(np.rint((x - x.mean()) / tol))
        if len(ties.firsts) < 4:
            raise RError(f"need at least four unique 'x' values, not {len(ties.firsts)}")
        totals = ties.totals(weights)
        return cls(ties, x[ties.firsts], ties.means(y, weights, totals), totals, y, weights, tol)

    @cached_property
    def squares_within(self) -> float:
        """The sum of squares that no function of x can explain."""
        return float(np.sum(self.row_weights * np.square(self.row_y - self.y[self.ties.groups])))

    def squares(self, fitted: np.ndarray) -> float:
        """The weighted sum of squares of the means about a fit."""
        return float(np.sum(self.weights * np.square(self.y - fitted)))

    def gcv(self, fitted: np.ndarray, df: float) -> float:
        """The generalised cross-validation score, if the fit is charged `df`."""
        total = self.weights.sum()
        return float((self.squares_within + self.squares(fitted)) / total / (1 - df / total) ** 2)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SplineFit(Fit):
    """The result of `smooth_spline`."""

    settings: Settings
    pooled: Pooled
    smoother: Smoother
    coefficients: np.ndarray
    search: Lowest | None
    crit: float

    r_class = "smooth.spline"

    @classmethod
    def of(cls, call: Call, training: ModelData, settings: Settings) -> Self:
        pooled = Pooled.of(training, settings.tol)
        distinct = len(pooled.x)
        if settings.cv and distinct < len(training):
            warn("cross-validation with non-unique 'x' values seems doubtful")
        if settings.df is not None and not 1 < settings.df <= distinct:
            warn(f"not using invalid df; must have 1 < df <= n := #{{unique x}} = {distinct}")
            settings = settings._replace(df=None)
        basis = Basis(pooled.x, _inner_knots(pooled.x, settings.knots))
        weighted, search = WeightedBasis(basis, pooled.weights), None
        right_side = weighted.right_side(pooled.y)

        @np.errstate(all="ignore")
        def criterion(smoother: Smoother) -> float:
            if settings.df is not None:
                return smoother.distance_from(settings.df)
            fitted = basis.matrix @ smoother.coefficients(right_side)
            if not settings.cv:
                return pooled.gcv(fitted, settings.df_offset + settings.df_cost * smoother.df)
            left_out = (pooled.y - fitted) / (1 - smoother.leverages)
            return float(np.mean(pooled.weights * np.square(left_out)))

        if settings.penalty is not None:
            smoother = Smoother(weighted, settings.penalty)
        elif settings.spar is not None:
            smoother = weighted.at_spar(settings.spar)
        else:
            smoother, search = weighted.search(criterion, settings.search)
        return cls(
            call=call,
            training=training,
            settings=settings,
            pooled=pooled,
            smoother=smoother,
            coefficients=smoother.coefficients(right_side),
            search=search,
            crit=search.value if search else criterion(smoother),
        )

    def refit(self, training: ModelData) -> Self:
        return self.of(self.call, training, self.settings)

    def predict_response(self, cases: ModelData) -> Vector:
        return Vector(self.curve.at(cases.x.values[:][:, 0]))

    def component_names(self) -> tuple[str, ...]:
        return (
            "x", "y", "w", "yin", "tol", "data", "no.weights", "n", "lev", "cv", "cv.crit",
            "pen.crit", "crit", "df", "spar", "ratio", "lambda", "iparms", "auxM", "fit", "call",
        )  # fmt: skip

    @cached_property
    def curve(self) -> Curve:
        return self.smoother.weighted.basis.curve(self.coefficients)

    @cached_property
    def heights(self) -> np.ndarray:
        """The fit at each distinct x."""
        return self.smoother.weighted.basis.matrix @ self.coefficients

    @property
    def row_heights(self) -> np.ndarray:
        return self.heights[self.pooled.ties.groups]

    @property
    def row_leverages(self) -> np.ndarray:
        """Each row has its weight's share of the leverage at its x."""
        pooled = self.pooled
        per_weight = self.smoother.leverages / np.where(pooled.weights > 0, pooled.weights, 1.0)
        return per_weight[pooled.ties.groups] * pooled.row_weights

    x = property(lambda self: Vector(self.pooled.x.copy()))
    y = property(lambda self: Vector(self.heights.copy()))
    w = property(lambda self: Vector(self.pooled.weights.copy()))
    yin = property(lambda self: Vector(self.pooled.y.copy()))
    tol = property(lambda self: self.pooled.tol)
    no_weights = property(lambda self: self.training.weights is None)
    n = property(lambda self: len(self.training))
    lev = property(lambda self: Vector(self.smoother.leverages.copy()))
    cv = property(lambda self: NA if self.settings.cv is None else self.settings.cv)
    pen_crit = property(lambda self: self.pooled.squares(self.heights))
    df = property(lambda self: self.smoother.df)
    ratio = property(lambda self: self.smoother.weighted.ratio)
    lambda_ = property(lambda self: self.smoother.penalty)
    auxM = None  # R keeps these matrices only with `keep.stuff`.

    @property
    def iparms(self) -> Vector:
        """The criterion's code, whether `spar` was given, and the steps of the search for it."""
        settings = self.settings
        criterion = 3 if settings.df is not None else 0 if settings.cv is None else 1 + settings.cv
        steps = self.search.evaluations if self.search else 0
        codes = [criterion, int(not self.search), steps, int(settings.penalty is not None), NA]
        return as_integer(codes).with_names(["icrit", "ispar", "iter", "", "errorI"])

    @property
    def spar(self) -> float:
        given = NA if self.settings.spar is None else self.settings.spar
        return self.search.x if self.search else given

    @property
    @np.errstate(all="ignore")
    def cv_crit(self) -> float:
        settings, pooled = self.settings, self.pooled
        if settings.cv is None:
            return NA
        errors = pooled.row_y - self.row_heights
        charged = (settings.df_offset + settings.df_cost * self.df) / self.n
        left_out = errors / (1 - (self.row_leverages if settings.cv else charged))
        return float(np.average(np.square(left_out), weights=pooled.row_weights))

    @property
    def data(self) -> RList | None:
        if not self.settings.keep_data:
            return None
        weights = np.ones(1) if self.no_weights else self.pooled.row_weights
        columns = self.training.x.values[:][:, 0], self.pooled.row_y, weights
        return RList([Vector(each.copy()) for each in columns], ["x", "y", "w"])

    @property
    def fit(self) -> RList:
        curve = self.curve
        parts = {"knot": Vector(curve.knots.copy()), "nk": len(curve.coefficients)}
        coefficients = Vector(curve.coefficients.copy())
        return RList(parts | {"min": curve.start, "range": curve.width, "coef": coefficients})


def _inner_knots(
    x: np.ndarray, knots: np.ndarray | Callable[[int], NumberLike] | int | None
) -> np.ndarray:
    """On [0, 1]: those given, or so many of the distinct `x`, evenly by rank."""
    if isinstance(knots, np.ndarray):
        return knots
    rule = knot_count if knots is None else knots
    size = count(rule(len(x)), "nknots") if callable(rule) else rule
    if not 2 <= size <= len(x):
        raise RError(f"'nknots' must be from 2 to the number of unique 'x', {len(x)}, not {size}")
    chosen = np.linspace(1, len(x), size).astype(np.intp) - 1
    return (x[chosen] - x[0]) / (x[-1] - x[0])
