"""Functions from psych, doBy, car, MASS and others that fewer scripts use.

Many have names that users give to variables, so `from rstyle import *` does not bring them.
"""

from rstyle.extras.car.compare_coefs import compareCoefs
from rstyle.extras.car.confidence_ellipse import confidenceEllipse
from rstyle.extras.car.recode import Recode, recode
from rstyle.extras.car.some import some
from rstyle.extras.case_names import case_names
from rstyle.extras.class_agreement import classAgreement
from rstyle.extras.dendextend import color_branches, heights_per_k_dendrogram, rect_dendrogram
from rstyle.extras.envelope import envelope
from rstyle.extras.gplots.balloonplot import balloonplot
from rstyle.extras.gplots.colorpanel import bluered, colorpanel, greenred, redblue, redgreen
from rstyle.extras.gplots.heatmap_2 import heatmap_2
from rstyle.extras.kernel_matrix import kernelMatrix, kernelMult
from rstyle.extras.mass.dose_p import dose_p
from rstyle.extras.mass.fractions import fractions
from rstyle.extras.mass.gamma_shape import gamma_dispersion, gamma_shape
from rstyle.extras.mass.plots import eqscplot, parcoord
from rstyle.extras.mlbench import mlbench_2dnormals, mlbench_friedman1, mlbench_spirals
from rstyle.extras.model_metrics import mae, mse, rmse
from rstyle.extras.moment_tests import agostino_test, jarque_test
from rstyle.extras.nlme.intervals import intervals
from rstyle.extras.nlme.lm_list import lmList
from rstyle.extras.nlme.lme import lme
from rstyle.extras.prplot import prplot
from rstyle.extras.psych.adequacy import KMO, cortest_bartlett
from rstyle.extras.psych.corr_test import corr_test, phi
from rstyle.extras.psych.moments import kurtosi, skew
from rstyle.extras.psych.plots import factor_plot, multi_hist
from rstyle.extras.psych.principal import principal
from rstyle.extras.rainbow_hcl import rainbow_hcl
from rstyle.extras.series_plots import lag_plot, monthplot
from rstyle.extras.summary_by import summaryBy
from rstyle.extras.tsboot import tsboot
from rstyle.extras.y_scores import Yloadings, Yscores
from rstyle.graphics.colours.viridis import cividis, inferno, magma, plasma, turbo, viridis
from rstyle.models.regression_plots import scatterplotMatrix as spm

__all__ = [
    "KMO",
    "Recode",
    "Yloadings",
    "Yscores",
    "agostino_test",
    "balloonplot",
    "bluered",
    "case_names",
    "cividis",
    "classAgreement",
    "color_branches",
    "colorpanel",
    "compareCoefs",
    "confidenceEllipse",
    "corr_test",
    "cortest_bartlett",
    "dose_p",
    "envelope",
    "eqscplot",
    "factor_plot",
    "fractions",
    "gamma_dispersion",
    "gamma_shape",
    "greenred",
    "heatmap_2",
    "heights_per_k_dendrogram",
    "inferno",
    "intervals",
    "jarque_test",
    "kernelMatrix",
    "kernelMult",
    "kurtosi",
    "lag_plot",
    "lmList",
    "lme",
    "mae",
    "magma",
    "mlbench_2dnormals",
    "mlbench_friedman1",
    "mlbench_spirals",
    "monthplot",
    "mse",
    "multi_hist",
    "parcoord",
    "phi",
    "plasma",
    "principal",
    "prplot",
    "rainbow_hcl",
    "recode",
    "rect_dendrogram",
    "redblue",
    "redgreen",
    "rmse",
    "skew",
    "some",
    "spm",
    "summaryBy",
    "tsboot",
    "turbo",
    "viridis",
]  # fmt: skip
