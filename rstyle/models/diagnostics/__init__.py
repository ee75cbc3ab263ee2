"""Diagnostics of linear and generalised linear models."""

# These modules only register methods on the generics.
from rstyle.models.diagnostics import augment, plot_lm  # noqa: F401
from rstyle.models.diagnostics.alias import alias
from rstyle.models.diagnostics.box_tidwell import boxTidwell
from rstyle.models.diagnostics.boxcox import boxCox, boxcox
from rstyle.models.diagnostics.coeftest import coeftest
from rstyle.models.diagnostics.dummy_coef import dummy_coef
from rstyle.models.diagnostics.influence_measures import (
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
from rstyle.models.diagnostics.influence_table import influence_measures
from rstyle.models.diagnostics.logit import ilogit, inv_logit, logit
from rstyle.models.diagnostics.ls_diag import ls_diag, ls_print
from rstyle.models.diagnostics.power_transform import bcPower, powerTransform, testTransform
from rstyle.models.diagnostics.sandwich import vcovCL, vcovHC
from rstyle.models.diagnostics.simulate import simulate
from rstyle.models.diagnostics.stdres import stdres, studres
from rstyle.models.diagnostics.termplot import termplot
from rstyle.models.diagnostics.vif import vif
from rstyle.topics import declare_topic

__all__ = [
    "alias",
    "bcPower",
    "boxCox",
    "boxTidwell",
    "boxcox",
    "coeftest",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "dummy_coef",
    "hatvalues",
    "ilogit",
    "influence",
    "influence_measures",
    "inv_logit",
    "lm_influence",
    "logit",
    "ls_diag",
    "ls_print",
    "powerTransform",
    "rstandard",
    "rstudent",
    "simulate",
    "stdres",
    "studres",
    "termplot",
    "testTransform",
    "vcovCL",
    "vcovHC",
    "vif",
]

declare_topic(
    __name__,
    "Regression diagnostics",
    packages=["car", "lmtest", "sandwich", "MASS", "boot"],
    invisible=["boxcox", "boxCox", "ls.print", "termplot"],
)
