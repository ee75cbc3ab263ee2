"""Survival curves, log-rank tests, and Cox and parametric models."""

from rstyle.models.survival import (  # noqa: F401
    anova,
    cox_report,
    curves_plot,
    curves_report,
    predict,
    residuals,
    survreg_anova,
    survreg_predict,
    survreg_report,
    tidying,
)
from rstyle.models.survival.concordance import concordance
from rstyle.models.survival.cox_curves import basehaz
from rstyle.models.survival.cox_zph import cox_zph
from rstyle.models.survival.coxph import coxph, coxph_control
from rstyle.models.survival.reading import cluster, strata
from rstyle.models.survival.surv import Surv
from rstyle.models.survival.survdiff import survdiff
from rstyle.models.survival.survfit import survfit
from rstyle.models.survival.survreg import survreg
from rstyle.topics import declare_topic

__all__ = [
    "Surv",
    "basehaz",
    "cluster",
    "concordance",
    "cox_zph",
    "coxph",
    "coxph_control",
    "strata",
    "survdiff",
    "survfit",
    "survreg",
]

declare_topic(
    __name__,
    "Survival analysis",
    packages=["survival"],
    calls=["coxph", "survfit", "survdiff", "survreg", "concordance"],
)
