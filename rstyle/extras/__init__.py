"""Functions from psych, doBy, car, MASS and others that fewer scripts use.

Many have names that users give to variables, so `from rstyle import *` does not bring them.
"""

from rstyle.extras.car.compare_coefs import compareCoefs
from rstyle.extras.car.confidence_ellipse import confidenceEllipse
from rstyle.extras.car.recode import Recode, recode
from rstyle.extras.car.some import some
from rstyle.extras.class_agreement import classAgreement
from rstyle.extras.gplots.colorpanel import bluered, colorpanel, greenred, redblue, redgreen
from rstyle.extras.gplots.heatmap_2 import heatmap_2
from rstyle.extras.kernel_matrix import kernelMatrix, kernelMult
from rstyle.extras.mass.fractions import fractions
from rstyle.extras.mass.gamma_shape import gamma_dispersion, gamma_shape
from rstyle.extras.mass.plots import eqscplot, parcoord
from rstyle.extras.psych.adequacy import KMO, cortest_bartlett
from rstyle.extras.psych.corr_test import corr_test, phi
from rstyle.extras.psych.moments import kurtosi, skew
from rstyle.extras.psych.principal import principal
from rstyle.extras.summary_by import summaryBy
from rstyle.graphics.colours.viridis import cividis, inferno, magma, plasma, turbo, viridis
from rstyle.models.regression_plots import scatterplotMatrix as spm

__all__ = [
    "KMO", "Recode", "bluered", "cividis", "classAgreement", "colorpanel", "compareCoefs",
    "confidenceEllipse", "corr_test", "cortest_bartlett", "eqscplot", "fractions",
    "gamma_dispersion", "gamma_shape", "greenred", "heatmap_2", "inferno", "kernelMatrix",
    "kernelMult", "kurtosi", "magma", "parcoord", "phi", "plasma", "principal", "recode", "redblue",
    "redgreen", "skew", "some", "spm", "summaryBy", "turbo", "viridis",
]  # fmt: skip
