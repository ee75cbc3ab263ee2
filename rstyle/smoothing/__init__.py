"""Densities, smoothers and interpolation that take no formula."""

from rstyle.smoothing.bandwidths import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv
from rstyle.smoothing.density import density
from rstyle.smoothing.lowess import lowess

__all__ = ["bw_SJ", "bw_bcv", "bw_nrd", "bw_nrd0", "bw_ucv", "density", "lowess"]
