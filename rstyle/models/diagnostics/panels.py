"""Draws each of the six diagnostic panels of a regression."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle import graphics
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import plot, text
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.objects import Factor
from rstyle.objects.labels import label_texts
from rstyle.smoothing import lowess

_HEADROOM = 0.075
_GUIDE: dict[str, Any] = {"lty": 3, "col": "gray"}


class Points(NamedTuple):
    """What the panels show of each row that has weight."""

    labels: pd.Index
    predicted: np.ndarray
    residuals: np.ndarray
    standardised: np.ndarray
    standardised_deviance: np.ndarray
    hat: np.ndarray
    cooks: np.ndarray
    positions: np.ndarray

    @classmethod
    def of(cls, fit: Regression, labels: pd.Index) -> "Points":
        influence, pearson = Influence(fit, "plot"), fit.pearson_residuals()
        every = cls(
            labels,
            fit.eta,
            pearson if isinstance(fit, GlmFit) else fit.working_residuals,
            influence.standardised(pearson),
            influence.standardised(influence.residuals),
            influence.hat,
            influence.cooks(),
            np.arange(len(pearson)),
        )
        if fit.prior is None:
            return every
        return cls(*(each[fit.prior > 0] for each in every))


class Panels(NamedTuple):
    fit: Regression
    points: Points
    id_n: int
    cex_id: float
    qqline: bool
    cook_levels: np.ndarray
    add_smooth: bool
    pars: dict[str, Any]

    @property
    def is_glm(self) -> bool:
        return isinstance(self.fit, GlmFit)

    @property
    def predicted_title(self) -> str:
        return "Predicted values" if self.is_glm else "Fitted values"

    @property
    def standardised_title(self) -> str:
        return "Std. Pearson resid." if self.is_glm else "Standardized residuals"

    def against_fitted(self) -> None:
        x, y = self.points.predicted, self.points.residuals
        title = "Pearson Residuals" if self.is_glm else "Residuals"
        self.scatter(x, y, np.abs(y), xlab=self.predicted_title, ylab=title, ylim=self.padded(y))
        graphics.abline(h=0, **_GUIDE)

    def quantiles(self) -> None:
        from scipy.special import ndtri

        y = self.points.standardised_deviance
        y = np.abs(y) if self.is_glm else y
        known = np.isfinite(y)
        size, margin = known.sum(), 3 / 8 if known.sum() <= 10 else 1 / 2
        chances = (np.argsort(np.argsort(y, kind="stable")) + 1 - margin) / (size + 1 - 2 * margin)

        def quantile(p: np.ndarray) -> np.ndarray:
            return ndtri((1 + p) / 2 if self.is_glm else p)

        x = np.where(known, quantile(chances), np.nan)
        title = "|Std. Deviance resid.|" if self.is_glm else self.standardised_title
        low, high = _range(y)
        axes: dict[str, Any] = {
            "xlab": "Theoretical Quantiles",
            "ylim": [low, high + _HEADROOM * (high - low)],
        }
        self.scatter(x, y, np.abs(y), smooth=False, ylab=title, **axes)
        if self.qqline:
            quartiles = np.array([0.25, 0.75])
            slope, intercept = np.polyfit(quantile(quartiles), np.nanquantile(y, quartiles), 1)
            graphics.abline(intercept, slope, lty=3, col="gray50")

    def scale_location(self) -> None:
        y = np.sqrt(np.abs(self.points.standardised))
        titles: dict[str, Any] = {
            "xlab": self.predicted_title,
            "ylab": f"√|{self.standardised_title}|",
        }
        self.scatter(self.points.predicted, y, y, ylim=[0, _range(y)[1]], **titles)

    def cooks_distances(self) -> None:
        y = self.points.cooks
        x, top = np.arange(1, len(y) + 1), _range(y)[1] * (1 + _HEADROOM * (self.id_n > 0))
        axes = {"type": "h", "ylim": [0, top], "xlab": "Obs. number", "ylab": "Cook's distance"}
        plot(x, y, **axes | self.pars)
        self.label(x, y, y, above=True)

    def against_leverage(self) -> str | None:
        hat, y = self.points.hat, self.points.standardised
        axes: dict[str, Any] = {"ylab": self.standardised_title, "ylim": self.padded(y)}
        factors = {
            k: v for k, v in self.fit.training.frame.predictors.items() if isinstance(v, Factor)
        }
        if factors and np.ptp(hat) < 1e-10 * hat.mean():
            self.against_levels(factors, axes)
            return "Constant Leverage:\n Residuals vs Factor Levels"
        x = np.where(hat < 1, hat, np.nan)
        self.scatter(x, y, self.points.cooks, xlab="Leverage", xlim=[0, _range(x)[1]], **axes)
        graphics.abline(h=0, v=0, **_GUIDE)
        if self.cook_levels.size:
            self.cook_contours(hat.min())
        return None

    def against_levels(self, factors: dict[str, Factor], axes: dict[str, Any]) -> None:
        shape = [len(factor.levels) for factor in factors.values()]
        cells = np.ravel_multi_index([factor.codes for factor in factors.values()], shape)
        y, (name, first), total = (
            self.points.standardised,
            next(iter(factors.items())),
            np.prod(shape),
        )
        axes |= {"xlab": "Factor Level Combinations", "xlim": [-0.5, total - 0.5], "xaxt": "n"}
        self.scatter(cells[self.points.positions], y, np.abs(y), **axes)
        edges = np.linspace(0, total, shape[0] + 1) - 0.5
        graphics.axis(1, at=(edges[:-1] + edges[1:]) / 2, labels=first.levels)
        graphics.mtext(f"{name} :", side=1, line=0.25, adj=-0.05)
        graphics.abline(v=edges, col="gray", lty="F4")
        graphics.abline(h=0, **_GUIDE)

    def cook_contours(self, least_hat: float) -> None:
        right = min(graphics.par("usr").values[1], 0.99)
        hat = np.linspace(min(least_hat, right / 100) or right / 100, right, 101)
        heights = np.sqrt(np.outer(self.cook_levels, self.fit.rank * (1 - hat) / hat))
        for height in (*heights, *-heights):
            graphics.lines(hat, height, lty=2, col=8)
        key: dict[str, Any] = {
            "lty": 2,
            "col": 8,
            "text_col": 8,
            "bty": "n",
            "x_intersp": 0.25,
            "y_intersp": 0.125,
        }
        graphics.legend("bottomleft", legend="Cook's distance", **key)
        ends, labels = heights[:, -1], list(map(format_number, self.cook_levels))
        small: dict[str, Any] = {
            "mgp": [0.25, 0.25, 0],
            "las": 2,
            "cex_axis": self.cex_id,
            "col_axis": 8,
        }
        graphics.axis(4, at=np.append(ends, -ends), labels=labels * 2, tick=False, **small)

    def cooks_against_leverage(self) -> None:
        hat, y = np.where(self.points.hat < 1, self.points.hat, np.nan), self.points.cooks
        x = hat / (1 - hat)
        limits: dict[str, Any] = {
            "xlim": [0, _range(x)[1]],
            "ylim": [0, _range(y)[1] * 1.025],
            "xaxt": "n",
        }
        self.scatter(x, y, y, xlab="Leverage h", ylab="Cook's distance", **limits)
        ticks = graphics.pretty(hat[np.isfinite(hat)]).values
        ticks = ticks[ticks < 1]
        graphics.axis(1, at=ticks / (1 - ticks), labels=list(map(format_number, ticks)))
        _, right, _, top = graphics.par("usr").values
        for size in graphics.pretty(_range(np.abs(self.points.standardised))).values:
            slope, label = size**2 / self.fit.rank, format_number(size)
            graphics.abline(0, slope, lty=2)
            if slope * right < top:
                text(right, slope * right, label, pos=4, offset=0.1, xpd=True)
            else:
                text(top / slope, top, label, pos=1, offset=0.2)

    def scatter(
        self, x: np.ndarray, y: np.ndarray, size: np.ndarray, smooth: bool = True, **axes: Any
    ) -> None:
        """Points with their trend, naming those of the greatest `size`."""
        plot(x, y, **axes | self.pars)
        known = np.isfinite(x) & np.isfinite(y)
        if smooth and self.add_smooth:
            trend = lowess(x[known], y[known], iter=0 if self.is_glm else 3)
            pen = {key: self.pars[key] for key in ("lty", "lwd") if key in self.pars}
            graphics.lines(trend.x, trend.y, col=2, **pen)
        self.label(x, y, size)

    def label(self, x: np.ndarray, y: np.ndarray, size: np.ndarray, above: bool = False) -> None:
        chosen = np.argsort(-size, kind="stable")[: self.id_n]
        middle = np.mean(graphics.par("usr").values[:2])
        for i, label in zip(chosen, label_texts(self.points.labels[chosen])):
            side = 3 if above else 2 if x[i] > middle else 4
            text(x[i], y[i], label, pos=side, offset=0.25, cex=self.cex_id, xpd=True)

    def padded(self, y: np.ndarray) -> list[float]:
        """The range of `y`, with room for labels."""
        low, high = _range(y)
        room = 0.08 * (high - low) * (self.id_n > 0)
        return [low - room, high + room]


DRAWERS: tuple[Callable[[Panels], str | None], ...] = (
    Panels.against_fitted,
    Panels.quantiles,
    Panels.scale_location,
    Panels.cooks_distances,
    Panels.against_leverage,
    Panels.cooks_against_leverage,
)


def _range(values: np.ndarray) -> list[float]:
    known = values[np.isfinite(values)]
    if not known.size:
        raise RError("this panel needs standardized residuals, which an exact fit does not have")
    return [known.min(), known.max()]
