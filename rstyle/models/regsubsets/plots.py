"""The subsets as a shaded table, with the best on top."""

from typing import Any

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_significant
from rstyle.generics import plot
from rstyle.graphics import axis, gray, image, par
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.settings import inline_only
from rstyle.models.regsubsets.result import SubsetsFit
from rstyle.typing import VectorLike

_STATISTICS = {"bic": "bic", "Cp": "cp", "adjr2": "adjr2", "r2": "rsq"}
_LEAST_SHADED_R2 = 1e-4


@plot.register
def _plot(
    x: SubsetsFit,
    labels: VectorLike | None = None,
    main: str | None = None,
    scale: str = "bic",
    col: VectorLike | None = None,
    **pars: Any,
) -> None:
    """A row for each subset, shaded in the columns that it has.

    labels : vector, optional
        Other names for the columns.
    scale : {"bic", "Cp", "adjr2", "r2"}
        What ranks the subsets.
    col : vector, optional
        The shades, from best to worst.
    """
    scale = match_arg(scale, list(_STATISTICS), "scale")
    values = x.statistics()[_STATISTICS[scale]]
    if not np.isfinite(values).all():
        raise RError(f"{scale} is not finite, since some subset fits exactly; use scale='r2'")
    is_share = scale in ("adjr2", "r2")
    order = np.argsort(-values if is_share else values, kind="stable")[::-1]
    shades = -np.log(np.maximum(values, _LEAST_SHADED_R2)) if is_share else values
    cells = np.where(x.membership(), shades[:, None], np.nan)[order]
    rows, columns = (np.arange(1, extent + 1) for extent in cells.shape)
    before = par(mar=[7.1, 5.1, 6.1, 3.1])
    try:
        defaults: dict[str, Any] = {
            "xlab": "",
            "ylab": scale,
            "main": main,
            "xaxt": "n",
            "yaxt": "n",
        }
        palette = gray(np.linspace(0, 0.9, 10)) if col is None else col
        up, across = (np.arange(extent + 1) + 0.5 for extent in cells.shape)
        image(across, up, cells.T, col=palette, **defaults | pars)
        frame: dict[str, Any] = {"las": 2} | for_frame(inline_only(pars))
        axis(1, at=columns, labels=x.xnames if labels is None else labels, **frame)
        axis(
            2, at=rows, labels=list(map(number_label, round_significant(values[order], 2))), **frame
        )
    finally:
        par(before)
