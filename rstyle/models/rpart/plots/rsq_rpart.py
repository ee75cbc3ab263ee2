"""How much of the response each size of tree explains."""

from rstyle.errors import RError, warn
from rstyle.generics import plot
from rstyle.graphics import legend, lines, segments
from rstyle.models.rpart.report import printcp
from rstyle.models.rpart.result import RpartFit, as_rpart


def rsq_rpart(x: RpartFit) -> None:
    """Print the table of prunings, and draw R-squared and the cross-validated error by size.

    Parameters
    ----------
    x : fit
        A regression tree from `rpart`.

    Examples
    --------
    >>> shown = capture_output(lambda: rsq_rpart(rpart("mpg ~ wt", data("mtcars"))))
    """
    fit = as_rpart(x)
    if fit.cptable.shape[1] < 5:
        raise RError("the tree was not cross-validated; fit it with xval above 0")
    printcp(fit)
    if fit.method != "anova":
        warn("may not be applicable for this method")
    _, splits, apparent, error, spread = fit.cptable.values.T
    across = {"xlab": "Number of Splits", "type": "o"}
    plot(splits, 1 - apparent, ylim=(0, 1), ylab="R-square", **across)
    lines(splits, 1 - error, type="o", lty=2)
    legend(0, 1, ["Apparent", "X Relative"], lty=[1, 2])
    low, high = error - spread, error + spread
    plot(splits, error, ylim=(low.min() - 0.1, high.max() + 0.1), ylab="X Relative Error", **across)
    segments(splits, low, splits, high)
