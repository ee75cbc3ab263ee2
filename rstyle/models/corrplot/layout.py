"""The panel of a `corrplot`, and the names of its rows and columns."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.generics import text
from rstyle.graphics import (
    par,
    plot_new,
    plot_window,
    rect,
    strwidth,
)
from rstyle.typing import VectorLike


@contextmanager
def margins(mar: VectorLike) -> Iterator[None]:
    """Other margins, within the block."""
    before = par(mar=mar)
    try:
        yield
    finally:
        par(before)


def open_panel(
    x: np.ndarray,
    y: np.ndarray,
    label_inches: list[float],
    label_place: str,
    angle: float,
    key_place: str,
    key_width: float,
    mar: VectorLike,
) -> None:
    """Square cells, as large as leaves room for the labels and the key."""
    with margins(mar):
        plot_new()
        page = doubles(par("pin"))
    left = label_inches[0] + 0.15 if label_place not in ("d", "n") else 0.0
    top = label_inches[1] * abs(np.sin(np.radians(angle))) + 0.2 if len(label_place) == 2 else 0.0
    right, bottom = key_width * (key_place == "r"), key_width * (key_place == "b")
    cells = np.array([np.ptp(x) + 1 + right, np.ptp(y) + 1 + bottom])
    side = (np.maximum(page / 1.08 - [left, top], page / 3) / cells).min()
    xlim = x.min() - 0.5 - left / side, x.max() + 0.5 + right
    plot_window(xlim, (y.min() - 0.5 - bottom, y.max() + 0.5 + top / side), asp=1)


def draw_labels(
    place: str,
    x: np.ndarray,
    y: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    offset: float,
    angle: float,
    font: dict[str, Any],
) -> None:
    """Name each row by its first cell and each column by its top one, or else on the diagonal."""
    _, first_in_row = np.unique(y, return_index=True)
    _, top_of_column = np.unique(x, return_index=True)
    if place == "d":
        across, up = x[top_of_column], y.max() + x.min() - x[top_of_column]
        rect(across - 0.5, up - 0.5, across + 0.5, up + 0.5, col="white", border="grey")
        text(across, up, list(columns[top_of_column]), **font)
    elif place != "n":
        left = x[first_in_row] if place == "td" else np.full(len(first_in_row), x.min())
        text(left - 0.5, y[first_in_row], list(rows[first_in_row]), pos=2, offset=offset, **font)
    if len(place) == 2:
        top = y[top_of_column] if place == "ld" else np.full(len(top_of_column), y.max())
        gap = offset * doubles(strwidth("W", cex=font["cex"]))[0]
        adj = (0.5, 0) if angle == 0 else (0, 0.5)
        names = list(columns[top_of_column])
        text(x[top_of_column], top + 0.5 + gap, names, srt=angle, adj=adj, **font)
