"""A loess fit."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.core.data import spread
from rstyle.numerics.smoothers.loess import LocalRegression, Settings
from rstyle.numerics.smoothers.robust_loess import RobustFit
from rstyle.numerics.smoothers.wide_loess import local_regression
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_vector

_MOST_PREDICTORS = 4


def predictor_matrix(data: ModelData) -> tuple[np.ndarray, list[str]]:
    """The variables on the right of the formula, however it combines them, and their names."""
    columns = dict(spread(data.variables))
    if not 1 <= len(columns) <= _MOST_PREDICTORS:
        raise RError(f"loess takes 1 to {_MOST_PREDICTORS} predictors, not {len(columns)}")
    for name, cells in columns.items():
        if isinstance(cells, Factor) or cells.kind == "date":
            raise RError(f"predictors must all be numeric, and {name!r} is not; use as_numeric")
    return np.array([cells.values for cells in columns.values()], dtype=float).T, list(columns)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LoessFit(Fit):
    """The result of `loess`."""

    rounds: RobustFit
    iterations: int
    names: list[str]
    scales: np.ndarray
    is_robust: bool
    normalize: bool
    keeps_frame: bool

    r_class = "loess"

    @classmethod
    def of(
        cls,
        call: Call,
        training: ModelData,
        settings: Settings,
        iterations: int,
        is_robust: bool,
        normalize: bool,
        keeps_frame: bool,
    ) -> Self:
        (x, names), y = predictor_matrix(training), training.numeric_response()
        if y.ndim > 1:
            raise RError("the response must be one column")
        scales = _trimmed_deviations(x) if normalize and len(names) > 1 else np.ones(len(names))
        for name, column, scale in zip(names, x.T, scales):
            if not np.isfinite(column).all():
                raise RError(f"NA/NaN/Inf in 'x': {name!r} must be finite")
            if not (np.ptp(column) and scale > 0):
                raise RError(f"{name!r} has too few distinct values to smooth over")
        weights = training.row_weights
        return cls(
            call=call,
            training=training,
            rounds=RobustFit.of(local_regression(x / scales, y, weights, settings), iterations),
            iterations=iterations,
            names=names,
            scales=scales,
            is_robust=is_robust,
            normalize=normalize,
            keeps_frame=keeps_frame,
        )

    def refit(self, training: ModelData) -> Self:
        # Held-out rows may lie beyond the others, where only a direct fit can predict.
        settings = self.surface.settings._replace(surface="direct")
        return self.of(
            self.call, training, settings, self.iterations, self.is_robust, self.normalize, False
        )

    def predict_response(self, cases: ModelData) -> Vector:
        return Vector(self.at(predictor_matrix(cases)[0]))

    def at(self, x: np.ndarray, std_errors: bool = False) -> np.ndarray:
        """The surface or its standard error at each row; NA where it does not reach."""
        scaled, values = x / self.scales, np.full(len(x), np.nan)
        find = self._std_errors if std_errors else self.surface.at
        if (covered := self.surface.covers(scaled)).all():
            return find(scaled)
        values[covered] = find(scaled[covered])
        return values

    def _std_errors(self, scaled: np.ndarray) -> np.ndarray:
        return self.s * np.sqrt(self.rounds.variances(scaled))

    @property
    def surface(self) -> LocalRegression:
        """Over the predictors divided by their `scales`."""
        return self.rounds.surface

    @cached_property
    def s(self) -> float:
        return self.rounds.scale()

    def component_names(self) -> tuple[str, ...]:
        return (
            "n", "fitted", "residuals", "enp", "s", "one.delta", "two.delta", "trace.hat",
            "divisor", "robust", "pars", "call", "terms", "xnames", "x", "y", "weights",
            *["model"] * self.keeps_frame, *["na.action"] * (self.training.omitted is not None),
        )  # fmt: skip

    n = property(lambda self: len(self.training))
    fitted = property(lambda self: Vector(self.rounds.fitted.copy()))
    residuals = property(lambda self: self.y - self.rounds.fitted)
    one_delta = property(lambda self: self.rounds.plain.statistics.one_delta)
    two_delta = property(lambda self: self.rounds.plain.statistics.two_delta)
    trace_hat = property(lambda self: self.rounds.plain.statistics.trace)
    enp = property(lambda self: self.one_delta + 2 * self.trace_hat - self.n)
    robust = property(lambda self: Vector(self.rounds.robustness.copy()))
    xnames = property(lambda self: as_vector(self.names).with_names(self.names))
    y = property(lambda self: Vector(self.surface.y.copy(), names=self.training.rows))
    weights = property(lambda self: Vector(self.rounds.plain.weights.copy()))

    @property
    def divisor(self) -> Vector:
        is_scaled = self.normalize and len(self.names) > 1
        return Vector(self.scales.copy(), names=self.names) if is_scaled else Vector(np.ones(1))

    @property
    def x(self) -> Matrix:
        return Matrix(
            predictor_matrix(self.training)[0], "double", [self.training.rows, self.names]
        )

    @property
    def model(self) -> Frame:
        return self.training.as_frame()

    @property
    def pars(self) -> RList:
        settings = self.surface.settings
        return RList({
            "span": settings.span,
            "degree": settings.degree,
            "normalize": self.normalize,
            "parametric": Vector(np.array(settings.parametric)),
            "drop.square": Vector(np.array(settings.drop_square)),
            "surface": settings.surface,
            "cell": settings.cell,
            "family": "symmetric" if self.is_robust else "gaussian",
            "trace.hat": settings.trace_hat,
            "iterations": self.iterations,
        })  # fmt: skip


@np.errstate(all="ignore")
def _trimmed_deviations(x: np.ndarray) -> np.ndarray:
    trim = math.ceil(0.1 * len(x))
    if len(x) < 2 * trim + 2:
        raise RError(f"{len(x)} rows are too few for a surface")
    return np.sort(x, axis=0)[trim:-trim].std(axis=0, ddof=1)
