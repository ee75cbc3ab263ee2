"""MASS's names for standardised and studentised residuals."""

from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.regression import Regression
from rstyle.objects import Vector


def stdres(object: Regression) -> Vector:
    """Pearson residuals, scaled to unit variance by their own sum of squares.

    >>> round(max(stdres(lm("dist ~ speed", data("cars")))), 3)
    2.919
    """
    influence = Influence(object, "stdres")
    residuals = object.pearson_residuals()
    sd = (residuals @ residuals / object.df_residual) ** 0.5
    return influence.labelled(influence.standardised(residuals, sd))


def studres(object: Regression) -> Vector:
    """The same, each scaled by the variance of a fit without its own row.

    >>> round(max(studres(lm("dist ~ speed", data("cars")))), 3)
    3.185
    """
    standardised, df = stdres(object), object.df_residual
    return standardised / ((df - standardised**2) / (df - 1)) ** 0.5
