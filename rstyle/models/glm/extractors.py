"""The functions that read a family, weights or a likelihood from a fit."""

import pandas as pd

from rstyle import generics
from rstyle.errors import match_arg
from rstyle.models.core.loglik import LogLik
from rstyle.models.glm.families import Family, gaussian
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.broom import glance_row
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Vector, as_vector


@generics.generic_function
def weights(object: Regression, type: str = "prior") -> Vector | None:
    """A fit's weights.

    Parameters
    ----------
    object : fit
        A regression.
    type : {"prior", "working"}
        The weights given, or those of a glm's last iteration.

    Returns
    -------
    Vector or None
        None for an unweighted `lm`.

    Examples
    --------
    >>> weights(glm("cbind(ncases, ncontrols) ~ 1", binomial, data("esoph"))).r[1:3]
     1  2  3
    40 10  6
    """
    require_regression(object, "weights")
    prior = match_arg(type, ["prior", "working"], "type") == "prior"
    found = object.prior_weights if prior and isinstance(object, GlmFit) else object.weights
    if found is None:
        return None
    padded = as_vector(object.training.per_row(found.values))
    return padded.with_names(None) if found.names is None else padded


@generics.generic_function
def family(object: Regression) -> Family:
    """A fit's family, which for `lm` is the Gaussian.

    Parameters
    ----------
    object : fit
        From `lm`, `glm` or `aov`.

    Returns
    -------
    Family
        With `linkfun`, `linkinv`, `variance` and R's other components.

    Examples
    --------
    >>> family(glm("am ~ wt", binomial, data("mtcars"))).link
    'logit'
    """
    require_regression(object, "family")
    return object.family if isinstance(object, GlmFit) else gaussian()


@generics.logLik.register
def _loglik(object: GlmFit) -> LogLik:
    df = object.rank + object.family.likelihood_has_dispersion
    return LogLik(df - float(object.aic) / 2, df, len(object.mu))


@generics.glance.register
def _glance(x: GlmFit) -> pd.DataFrame:
    return glance_row(x, {"null_deviance": x.null_deviance, "df_null": x.df_null})
