"""faraway's half-normal plot, and its normal plot with labels."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing
from rstyle.distributions import qnorm
from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics import points, qqnorm
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.typing import NumberLike, VectorLike


def halfnorm(
    x: VectorLike,
    nlab: NumberLike = 2,
    labs: VectorLike | None = None,
    ylab: LabelLike = "Sorted Data",
    **pars: Any,
) -> None:
    """Plot sorted absolute values against half-normal quantiles, to show the largest.

    Parameters
    ----------
    x : vector
        Such as leverages, or Cook's distances.
    nlab : int
        How many of the largest are shown by their labels.
    labs : vector, optional
        A label for each value; by default its position.
    ylab, **pars
        As for `plot`.

    Examples
    --------
    >>> halfnorm(hatvalues(lm("dist ~ speed", data("cars"))), 3)
    """
    sizes = np.abs(doubles(x))
    labels = as_texts(np.arange(1, len(sizes) + 1) if labs is None else labs)
    if len(labels) < len(sizes):
        raise RError(f"there are {len(labels)} labels for {len(sizes)} values")
    n = len(non_missing(sizes))
    order = np.argsort(sizes, kind="stable")[:n]
    across, up = doubles(qnorm((n + np.arange(1, n + 1)) / (2 * n + 1))), sizes[order]
    frame = {"xlab": "Half-normal quantiles", "ylim": (0, up.max(initial=0))}
    plot(across, up, type="n", ylab=ylab, **frame | pars)
    plain = max(n - count(nlab, "nlab"), 0)
    points(across[:plain], up[:plain])
    if plain < n:
        text(across[plain:], up[plain:], [labels[i] for i in order[plain:]])


def qqnorml(y: VectorLike, **pars: Any) -> None:
    """`qqnorm`, with each point drawn as its position in `y`.

    >>> qqnorml(residuals(lm("dist ~ speed", data("cars"))))
    """
    drawn = qqnorm(y, type="n", **pars)
    text(drawn.x, drawn.y)
