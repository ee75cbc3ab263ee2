"""Robust local regression, by Tukey's biweight (Cleveland 1979)."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rstyle.numerics.smoothers.loess import LocalRegression
from rstyle.numerics.smoothers.lowess import tapered


class RobustFit(NamedTuple):
    """The last of several rounds, each of which gave rows less weight for their residuals."""

    plain: LocalRegression
    surface: LocalRegression
    robustness: np.ndarray
    fitted: np.ndarray

    @classmethod
    def of(cls, plain: LocalRegression, rounds: int) -> "RobustFit":
        surface, robustness = plain, np.ones(len(plain.y))
        for _ in range(rounds - 1):
            residuals = np.abs(plain.y - surface.fitted)
            if not (cutoff := 6 * np.median(residuals)):
                break
            robustness = tapered(residuals, cutoff, 2)
            surface = replace(plain, weights=plain.weights * robustness)
        return cls(plain, surface, robustness, surface.fitted)

    def variances(self, x: np.ndarray) -> np.ndarray:
        """At a unit scale. As in R, only a direct surface allows for the robustness weights."""
        smoother = self.surface if self.plain.settings.surface == "direct" else self.plain
        return smoother.variances(x, self.plain.weights)

    def scale(self) -> float:
        """The residual standard error; after robust rounds, that of Tukey's pseudovalues."""
        plain, fitted = self.plain, self.fitted
        residuals = plain.y - fitted
        if self.surface is not plain:
            squares = plain.weights * np.square(residuals)
            cutoff = 6 * np.median(np.sqrt(squares))
            slopes = (1 - 5 * squares / cutoff**2) * np.sqrt(self.robustness)
            pseudovalues = fitted + self.robustness * residuals / slopes.mean()
            residuals = pseudovalues - plain.of_response(pseudovalues).fitted
        return math.sqrt(np.sum(plain.weights * np.square(residuals)) / plain.statistics.one_delta)
