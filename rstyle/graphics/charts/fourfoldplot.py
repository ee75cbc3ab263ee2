"""Friendly's (1994) picture of the association in 2 by 2 tables."""

import math

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions import qnorm
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.generics import plot, text
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import nth, recyclable
from rstyle.objects import Matrix, as_r
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_QUADRANTS = {(0, 0): 1, (1, 0): 2, (1, 1): 3, (0, 1): 0}  # Anticlockwise from the top right.
_PANEL = 3.0  # The width of a table's square of side 2, with room for its labels.


def fourfoldplot(
    x: MatrixLike,
    color: ColourLike = ("#99CCFF", "#6699CC"),
    conf_level: NumberLike = 0.95,
    std: str = "margins",
    margin: VectorLike = (1, 2),
    *,
    main: LabelLike | None = None,
) -> None:
    """A quarter circle for each count, whose area is its share of the standardised table.

    Parameters
    ----------
    x : table
        2 by 2, or 2 by 2 by k.
    color : two colours
        For the smaller diagonal and for the larger.
    conf_level : float
        Of the rings around the odds ratio; 0 draws none.
    std, margin : {"margins", "ind.max", "all.max"} and vector
        Whether to make these margins equal, or to divide by each table's or all tables' maximum.
    main : str, optional

    Examples
    --------
    >>> fourfoldplot(margin_table(data("UCBAdmissions"), c(1, 2)))
    """
    table, level = as_r(x), number(conf_level, "conf_level")
    if not isinstance(table, Matrix) or table.shape[:2] != (2, 2) or table.ndim > 3:
        raise RError("'x' must be a 2 by 2 table, or 2 by 2 by k")
    counts = doubles(table).reshape((2, 2, -1), order="F").transpose(2, 0, 1)
    if not (counts >= 0).all() or not 0 <= level < 1:
        raise RError("the counts cannot be negative or NA, and 'conf_level' is from 0 to below 1")
    std, margins = match_arg(std, ["margins", "ind.max", "all.max"], "std"), set(doubles(margin))
    down = math.ceil(math.sqrt(len(counts)))
    across, labels = math.ceil(len(counts) / down), _labels(table)
    old = par(mar=(0, 0, 0 if main is None else 2.5, 0))
    try:
        corners = _PANEL * np.array([[-0.5, across - 0.5], [0.5 - down, 0.5]])
        plot(*corners, type="n", asp=1, axes=False, xlab="", ylab="", main=main)
        for k, cells in enumerate(counts):
            centre, size = _PANEL * complex(k // down, -(k % down)), 1 / math.sqrt(down)
            is_positive = _log_odds_ratio(cells)[0] > 0
            for ring, each in enumerate([cells, *_at_limits(cells, level)]):
                shares = _shares(each, std, margins, counts.max())
                fills = None if ring else recyclable(color, "color")
                _draw_quarters(centre, np.sqrt(shares), fills, is_positive)
            _annotate(centre, cells, [*labels[0], *labels[1]], size)
            if table.ndim == 3:
                text(centre.real, centre.imag + 1.38, labels[2][k], cex=1.2 * size)
    finally:
        par(old)


def _labels(table: Matrix) -> list[list[str]]:
    titles = [
        own or usual for own, usual in zip(table.titles or [""] * 3, ("Row", "Col", "Strata"))
    ]
    return [
        [f"{title}: {name}" for name in (range(1, size + 1) if names is None else names)]
        for title, names, size in zip(titles, table.dimnames, table.shape)
    ]


def _log_odds_ratio(cells: np.ndarray) -> tuple[float, float]:
    """With its standard error. A half is added to each count if any is zero."""
    cells = cells + 0.5 * (cells == 0).any()
    return np.log(cells).ravel() @ [1, -1, -1, 1], np.sqrt((1 / cells).sum())


def _at_limits(cells: np.ndarray, level: float) -> list[np.ndarray]:
    """The tables with the same margins whose odds ratios are the confidence limits."""
    (estimate, error), row, column = _log_odds_ratio(cells), cells[0].sum(), cells[:, 0].sum()
    rest, tables = cells.sum() - row - column, []
    for ratio in np.exp(
        estimate + error * qnorm((1 + level) / 2) * np.array([-1, 1] if level else [])
    ):
        linear, constant = rest + ratio * (row + column), ratio * row * column
        first = 2 * constant / (linear + np.sqrt(linear**2 - 4 * (ratio - 1) * constant))
        tables.append(np.array([[first, row - first], [column - first, rest + first]]).clip(0))
    return tables


def _shares(cells: np.ndarray, std: str, margins: set[float], largest: float) -> np.ndarray:
    if std != "margins":
        return cells / (cells.max() if std == "ind.max" else largest)
    if len(margins) == 1:
        return cells / cells.sum(axis=int(margins == {1}), keepdims=True)
    diagonal = 1 / (1 + np.exp(-_log_odds_ratio(cells)[0] / 2))
    return np.where(np.eye(2), diagonal, 1 - diagonal)


def _draw_quarters(
    centre: complex, radii: np.ndarray, fills: np.ndarray | None, is_positive: bool
) -> None:
    for (i, j), quadrant in _QUADRANTS.items():
        arc = np.exp(0.5j * np.pi * np.linspace(quadrant, quadrant + 1, 40))
        rim = centre + np.append(radii[i, j] * arc, 0)
        fill = None if fills is None else nth(fills, int((i == j) == is_positive))
        polygon(rim.real, rim.imag, col=fill)


def _annotate(centre: complex, cells: np.ndarray, labels: list[str], size: float) -> None:
    corners = centre + np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j])
    polygon(corners.real, corners.imag)
    inside = centre + 0.85 * (corners - centre)
    text(inside.real, inside.imag, list(map(format_number, cells.flat[[0, 1, 3, 2]])), cex=size)
    for label, side, angle in zip(labels, (1j, -1j, -1, 1), (0, 0, 90, 90)):
        at = centre + 1.12 * side
        text(at.real, at.imag, label, srt=angle, cex=size)
