"""`corrplot_mixed`: the two halves of a correlation matrix, each drawn in its own way."""

from typing import Any

from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.corrplot.corrplot import corrplot
from rstyle.objects import RList
from rstyle.typing import MatrixLike


def corrplot_mixed(
    corr: MatrixLike,
    lower: str = "number",
    upper: str = "circle",
    tl_pos: str = "d",
    *,
    lower_col: ColourLike | None = None,
    upper_col: ColourLike | None = None,
    **options: Any,
) -> RList:
    """Draw the two halves of a correlation matrix in different ways.

    Parameters
    ----------
    corr : matrix
        The correlations.
    lower, upper : str
        The `method` of each half.
    tl_pos : {"d", "lt", "n"}
        The place of the labels.
    lower_col, upper_col : vector, optional
        The colours of each half.
    **options
        Passed to `corrplot`.

    Returns
    -------
    list
        As from `corrplot`, for the upper half.

    Examples
    --------
    >>> drawn = corrplot_mixed(cor(data("USArrests")), upper="ellipse")
    """
    # The whole matrix sets the frame, and each half is drawn over it.
    corrplot(corr, tl_pos="n" if tl_pos == "d" else tl_pos, col=upper_col, **options)
    options.update(add=True, cl_pos="n", title="")
    corrplot(corr, lower, "lower", lower_col, tl_pos="n", **options)
    place = "d" if tl_pos == "d" else "n"
    return invisible(corrplot(corr, upper, "upper", upper_col, tl_pos=place, **options))
