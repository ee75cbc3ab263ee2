"""A table drawn as dots, each as large as its cell."""

import numpy as np

from rstyle.base.arguments import count, flag, number, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import plot, text
from rstyle.graphics import axis, par, points, segments
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.objects.labels import label_texts
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_DOT_INCHES = 0.085


def balloonplot(
    x: MatrixLike,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    *,
    dotsize: NumberLike | None = None,
    dotchar: VectorLike = 19,
    dotcolor: ColourLike = "skyblue",
    text_size: NumberLike = 1,
    main: LabelLike = "Balloon Plot",
    label: bool = True,
    label_digits: NumberLike = 2,
    scale_method: str = "volume",
    scale_range: str = "absolute",
    show_margins: bool = True,
) -> None:
    """Draw a two-way table as dots, with its first dimension running across.

    Parameters
    ----------
    x : table
    xlab, ylab, main : str
    dotsize, dotchar, dotcolor, text_size
        The largest dot's `cex`; the dots' symbol and colours; the size of the levels' names.
    label, label_digits, show_margins
        Whether to write the cells' values, to how many decimals, and whether to write the totals.
    scale_method : {"volume", "diameter"}
        Whether a dot's area or its width shows the value.
    scale_range : {"absolute", "relative"}
        Whether sizes are measured from zero or from the least value.

    Examples
    --------
    >>> balloonplot(table(cyl=data("mtcars").cyl, gear=data("mtcars").gear))
    """
    table = numeric_matrix(x)
    values, (columns, rows) = table.values.astype(float), table.shape
    is_relative = match_arg(scale_range, ["absolute", "relative"], "scale_range") == "relative"
    sizes = values - is_relative * values.min()
    if not (sizes.min() >= 0 and sizes.max() > 0):
        raise RError(
            "the cells must not be NA or all alike, nor negative unless sizes are relative"
        )
    by_area = match_arg(scale_method, ["volume", "diameter"], "scale_method") == "volume"
    sizes = (sizes / sizes.max()) ** (0.5 if by_area else 1)
    own = getattr(x, "titles", None) or ("", "")
    titles = {"xlab": own[0] if xlab is None else xlab, "ylab": own[1] if ylab is None else ylab}
    extra, across, up = flag(show_margins, "show_margins"), np.arange(columns), -np.arange(rows)
    limits = (-0.5, columns - 0.5 + extra / 2), (0.5 - rows - extra / 2, 0.5)
    plot(*limits, type="n", axes=False, main=main, **titles)
    for side, places, names in zip((1, 2), (across, up), table.dimnames):
        shown = label_texts(np.abs(places) + 1 if names is None else names)
        axis(side, places, shown, tick=False, cex_axis=text_size)
    edges, levels = np.arange(columns + 1) - 0.5, 0.5 - np.arange(rows + 1)
    segments(edges, levels[0], edges, levels[-1], col="grey")
    segments(edges[0], levels, edges[-1], levels, col="grey")
    room = 0.75 * min(par("pin").values / (columns + extra, rows + extra)) / _DOT_INCHES
    largest = room if dotsize is None else number(dotsize, "dotsize")
    at, decimals = (np.tile(across, rows), np.repeat(up, columns)), count(label_digits, "digits")
    points(*at, pch=dotchar, col=dotcolor, cex=largest * sizes.T.ravel())

    def write(x: np.ndarray, y: np.ndarray, numbers: np.ndarray) -> None:
        text(x, y, [each.strip() for each in format_numbers(round_decimals(numbers, decimals))])

    if flag(label, "label"):
        write(*at, values.T.ravel())
    if extra:
        write(across, np.full(columns, 0.25 - rows), values.sum(axis=1))
        write(np.full(rows, columns - 0.25), up, values.sum(axis=0))
