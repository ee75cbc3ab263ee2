"""Linear models."""

# These modules only register methods on the generics.
from rstyle.models.lm import broom, loglik, reports  # noqa: F401
from rstyle.models.lm.confint import confint_default
from rstyle.models.lm.extractors import (
    df_residual,
    effects,
    sigma,
    variable_names,
    weighted_residuals,
)
from rstyle.models.lm.lm import lm
from rstyle.models.lm.lsfit import hat, lm_fit, lsfit
from rstyle.models.lm.print_coefmat import printCoefmat
from rstyle.models.lm.summary import summary_lm
from rstyle.topics import declare_topic

__all__ = [
    "confint_default",
    "df_residual",
    "effects",
    "hat",
    "lm",
    "lm_fit",
    "lsfit",
    "printCoefmat",
    "sigma",
    "summary_lm",
    "variable_names",
    "weighted_residuals",
]

declare_topic(
    __name__,
    "Linear and generalised linear models",
    methods=["predict.lm", "residuals.lm"],
    calls=["lm"],
)
