"""Linear and generalised linear models."""

# These modules only register methods on the generics.
from rstyle.models.linear import plots, reports, resampling, tidying, updating, variance_analysis  # noqa: F401
from rstyle.models.linear.collinearity import vif
from rstyle.models.linear.control import glm_control
from rstyle.models.linear.criteria import extractAIC
from rstyle.models.linear.designed import summary_lm
from rstyle.models.linear.diagnostics import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    influence,
    lm_influence,
    rstandard,
    rstudent,
)
from rstyle.models.linear.extractors import df_residual, effects, family, sigma, weights
from rstyle.models.linear.families import (
    Gamma,
    binomial,
    gaussian,
    inverse_gaussian,
    poisson,
    power,
    quasi,
    quasibinomial,
    quasipoisson,
)
from rstyle.models.linear.fitting import aov, glm, lm
from rstyle.models.linear.intervals import confint_default
from rstyle.models.linear.robust import coeftest, vcovHC
from rstyle.models.linear.single_terms import add1, drop1
from rstyle.models.linear.stepwise import step, stepAIC
from rstyle.models.linear.tukey import TukeyHSD

__all__ = [
    "Gamma",
    "TukeyHSD",
    "add1",
    "aov",
    "binomial",
    "coeftest",
    "confint_default",
    "cooks_distance",
    "covratio",
    "df_residual",
    "dfbeta",
    "dfbetas",
    "dffits",
    "drop1",
    "effects",
    "extractAIC",
    "family",
    "gaussian",
    "glm",
    "glm_control",
    "hatvalues",
    "influence",
    "inverse_gaussian",
    "lm",
    "lm_influence",
    "poisson",
    "power",
    "quasi",
    "quasibinomial",
    "quasipoisson",
    "rstandard",
    "rstudent",
    "sigma",
    "step",
    "stepAIC",
    "summary_lm",
    "vcovHC",
    "vif",
    "weights",
]
