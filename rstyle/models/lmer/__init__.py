"""Linear and generalised linear mixed models, as in lme4."""

from rstyle.models.lmer import anova, confint, methods, plots, predict, report, tidying  # noqa: F401
from rstyle.models.lmer.control import glmerControl, lmerControl
from rstyle.models.lmer.effects import fixef, ranef
from rstyle.models.lmer.glmer import glmer
from rstyle.models.lmer.lmer import lmer
from rstyle.models.lmer.methods import REMLcrit, isSingular, ngrps
from rstyle.models.lmer.var_corr import VarCorr
from rstyle.topics import declare_topic

__all__ = [
    "REMLcrit",
    "VarCorr",
    "fixef",
    "glmer",
    "glmerControl",
    "isSingular",
    "lmer",
    "lmerControl",
    "ngrps",
    "ranef",
]

declare_topic(__name__, "Mixed models", packages=["lme4"], calls=["lmer", "glmer"])
