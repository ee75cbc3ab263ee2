"""Generalised linear models."""

# These modules only register methods on the generics.
from rstyle.models.glm import confint, predict, reports  # noqa: F401
from rstyle.models.glm.control import glm_control
from rstyle.models.glm.extractors import family, weights
from rstyle.models.glm.families import (
    Gamma,
    binomial,
    gaussian,
    inverse_gaussian,
    make_link,
    poisson,
    power,
    quasi,
    quasibinomial,
    quasipoisson,
)
from rstyle.models.glm.glm import glm
from rstyle.models.glm.glm_fit import glm_fit
from rstyle.models.glm.sumary import sumary
from rstyle.topics import declare_topic

__all__ = [
    "Gamma",
    "binomial",
    "family",
    "gaussian",
    "glm",
    "glm_control",
    "glm_fit",
    "inverse_gaussian",
    "make_link",
    "poisson",
    "power",
    "quasi",
    "quasibinomial",
    "quasipoisson",
    "sumary",
    "weights",
]

declare_topic(
    __name__,
    "Linear and generalised linear models",
    invisible=["sumary"],
    methods=["anova.glm", "predict.glm", "residuals.glm", "summary.glm"],
    calls=["glm"],
)
