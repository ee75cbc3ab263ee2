"""faraway's partial residual plot."""

from rstyle.base.arguments import count, wrong_type
from rstyle.errors import RError
from rstyle.generics import plot, residuals
from rstyle.graphics import abline
from rstyle.models.lm.regression import Regression
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike

declare_topic(__name__, "Extras: other packages", packages=["faraway"])


def prplot(g: Regression, i: NumberLike) -> None:
    """Draw the residuals plus one predictor's effect, against that predictor.

    Parameters
    ----------
    g : fit
        From `lm` or `glm`.
    i : int
        The predictor's column in the design, not counting the intercept.

    Examples
    --------
    >>> prplot(lm("mpg ~ wt + hp", data("mtcars")), 1)
    """
    if not isinstance(g, Regression):
        raise wrong_type(g, "g", "a fit from lm or glm")
    training = g.training
    column = count(i, "i", least=1) - (not training.terms.intercept)
    if column >= len(training.names) or g.solution.aliased[column]:
        raise RError(f"the fit has no coefficient for predictor {i}")
    name, x, slope = training.names[column], training.design.array()[:, column], g.beta[column]
    partial = slope * x + training.without_padding(residuals(g).values)
    plot(x, partial, xlab=name, ylab=f"beta*{name}+res")
    abline(0, slope)
