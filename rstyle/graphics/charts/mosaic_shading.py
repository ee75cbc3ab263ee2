"""Friendly's (1994) shading of a mosaic by the residuals of a log-linear model."""

import itertools
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import counts, doubles
from rstyle.errors import RError
from rstyle.generics import text
from rstyle.graphics.colours.rgb import hsv
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.labels import as_texts
from rstyle.objects import RList, as_r

_SWEEPS = 50


class Shading(NamedTuple):
    """The cut points from lowest to highest, and the interval that holds each cell's residual."""

    cuts: np.ndarray
    classes: np.ndarray

    @classmethod
    def of(cls, observed: np.ndarray, shade: object, margin: object) -> "Shading":
        sizes = np.unique(doubles([2, 4] if shade is True else shade, "shade"))
        if not (1 <= len(sizes) <= 5 and (sizes > 0).all()):
            raise RError("'shade' must be True, or from one to five positive numbers")
        expected = _fitted(observed, _margins(margin, observed.ndim))
        residuals = (observed - expected) / np.sqrt(np.where(expected > 0, expected, 1))
        cuts = np.concatenate([-sizes[::-1], [0], sizes])
        return cls(cuts, np.searchsorted(cuts, residuals.ravel()))

    def paint(self, classes: np.ndarray) -> dict[str, Any]:
        """Red and dashed for too few, blue and solid for too many, and deeper for further out."""
        middle = len(self.cuts) / 2
        depth = np.floor(np.abs(classes - middle)) / np.floor(middle)
        return {"col": hsv((classes > middle) * 2 / 3, depth), "lty": 1 + (classes < middle)}

    def add_key(self, cex: object) -> None:
        """Draw the key to the right of the unit square, whose y runs downwards."""
        cuts, classes = as_texts(self.cuts), np.arange(len(self.cuts) + 1)
        names = [f"<{cuts[0]}", *map(":".join, itertools.pairwise(cuts)), f">{cuts[-1]}"]
        middles, half = 1 - (classes + 0.5) / len(classes), 0.4 / len(classes)
        rect(1.05, middles - half, 1.09, middles + half, **self.paint(classes))
        text(1.12, middles, names, srt=90, cex=cex)
        text(1.18, 0.5, "Standardized residuals", srt=90, cex=cex, xpd=True)


def _margins(margin: object, ways: int) -> list[set[int]]:
    given = as_r(np.arange(1, ways + 1) if margin is None else margin)
    parts = given if isinstance(given, RList) else doubles(given, "margin")
    margins = [set((counts(part, "margin") - 1).tolist()) for part in parts]
    if not all(kept <= set(range(ways)) for kept in margins):
        raise RError(f"'margin' must hold numbers of the table's ways, from 1 to {ways}")
    return margins


def _fitted(observed: np.ndarray, margins: list[set[int]]) -> np.ndarray:
    """Iterative proportional fitting: the counts are scaled to each margin in turn."""
    expected = np.full(observed.shape, observed.mean())
    for kept in margins * _SWEEPS:
        others = tuple(set(range(observed.ndim)) - kept)
        wanted, found = (cells.sum(axis=others, keepdims=True) for cells in (observed, expected))
        expected *= wanted / np.where(found > 0, found, 1)
    return expected
