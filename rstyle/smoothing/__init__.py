"""Densities, smoothers and interpolation that take no formula."""

from rstyle.smoothing.approx import approx, approxfun
from rstyle.smoothing.bandwidths import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv
from rstyle.smoothing.density import density
from rstyle.smoothing.dpill import dpill
from rstyle.smoothing.kde2d import kde2d
from rstyle.smoothing.ksmooth import ksmooth
from rstyle.smoothing.locpoly import locpoly
from rstyle.smoothing.lowess import lowess
from rstyle.smoothing.spline import spline, splinefun
from rstyle.smoothing.supsmu import supsmu
from rstyle.topics import declare_topic

__all__ = [
    "approx",
    "approxfun",
    "bw_SJ",
    "bw_bcv",
    "bw_nrd",
    "bw_nrd0",
    "bw_ucv",
    "density",
    "dpill",
    "kde2d",
    "ksmooth",
    "locpoly",
    "lowess",
    "spline",
    "splinefun",
    "supsmu",
]

declare_topic(__name__, "Densities and interpolation", packages=["KernSmooth", "MASS"])
