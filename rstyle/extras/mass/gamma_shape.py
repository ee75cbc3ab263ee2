"""The shape of a gamma `glm`, by maximum likelihood."""

import numpy as np

from rstyle.errors import RError, warn
from rstyle.models.lm.regression import Regression
from rstyle.objects import Matrix, RList, report

_MOST_STEPS, _LEAST_STEP = 10, np.finfo(float).eps ** 0.25


class GammaShape(RList):
    """The estimate `alpha`, and its `SE`."""

    r_class = "gamma.shape"


def gamma_shape(object: Regression) -> GammaShape:
    """The likeliest shape of the response, given the fitted means.

    >>> round(gamma_shape(glm("mpg ~ wt", Gamma, data("mtcars"))).alpha, 2)
    60.26
    """
    from scipy.special import digamma, polygamma

    if getattr(getattr(object, "family", None), "family", None) != "Gamma":
        raise RError("the shape needs a fit from glm with family=Gamma")
    weights = np.ones(len(object.mu)) if object.prior is None else object.prior
    ratios, weights = (object.observed / object.mu)[weights > 0], weights[weights > 0]
    mean_deviance = object.deviance / object.df_residual
    alpha = (6 + 2 * mean_deviance) / (mean_deviance * (6 + mean_deviance))
    for _ in range(_MOST_STEPS):
        shapes = weights * alpha
        score = weights @ (np.log(shapes * ratios) + 1 - ratios - digamma(shapes))
        information = weights @ (weights * polygamma(1, shapes) - 1 / alpha)
        alpha += (step := score / information)
        if abs(step) <= _LEAST_STEP:
            break
    else:
        warn("iteration limit reached")
    return GammaShape({"alpha": float(alpha), "SE": float(information**-0.5)})


def gamma_dispersion(object: Regression) -> float:
    """One over `gamma_shape`, for the `dispersion` of `summary`.

    >>> round(gamma_dispersion(glm("mpg ~ wt", Gamma, data("mtcars"))), 4)
    0.0166
    """
    return 1 / gamma_shape(object).alpha


@report.register
def _report(x: GammaShape, digits: int | None = None) -> str:
    return report(Matrix(np.array([[x.alpha], [x.SE]]), None, [["Alpha:", "SE:"], [""]]), digits)
