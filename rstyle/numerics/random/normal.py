"""Standard normal variates, by inversion with Wichura's (1988) algorithm AS 241."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.random.stream import stream

Floats = NDArray[np.float64]

# One uniform is too coarse for the tails, so a second one fills in below its top 27 bits.
_COARSE_STEPS = 2.0**27
_FEW = 250
_BLOCK = 1 << 14

# Numerators and denominators of AS 241's rational approximations, highest power first.
# fmt: off
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)
_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177,
     1.27045825245236838258, 3.64784832476320460504, 5.7694972214606914055,
     4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966,
     0.14810397642748007459, 0.68976733498510000455, 1.6763848301838038494,
     2.05319162663775882187, 1.0),
)
# fmt: on

_quantile = NormalDist().inv_cdf  # The standard library's is AS 241 too, one value at a time.


def normal_from(coarse: float, fine: float) -> float:
    """The normal variate that two consecutive uniforms stand for."""
    return _quantile((int(_COARSE_STEPS * coarse) + fine) / _COARSE_STEPS)


def normals(count: int) -> Floats:
    """Draw `count` standard normals, consuming two uniforms for each.

    >>> stream.seed(1)
    >>> normals(2).round(7)
    array([-0.6264538,  0.1836433])
    """
    if count < _FEW:
        return np.array(list(map(_quantile, _fine_uniforms(count).tolist())))
    drawn = np.empty(count)
    for block in row_blocks(count, _BLOCK):
        drawn[block] = _quantiles(_fine_uniforms(block.stop - block.start))
    return drawn


def _fine_uniforms(count: int) -> Floats:
    pairs = stream.uniforms(2 * count)
    return (np.floor(_COARSE_STEPS * pairs[::2]) + pairs[1::2]) / _COARSE_STEPS


def _quantiles(p: Floats) -> Floats:
    from scipy.special import xlogy

    centred = p - 0.5
    r = 0.180625 - centred * centred
    z = centred * _polynomial(_CENTRE[0], r) / _polynomial(_CENTRE[1], r)

    tails = np.flatnonzero(np.abs(centred) > 0.425)
    outer = p[tails]
    # xlogy calls the C library's log, as R does; numpy's own can differ in the last bit.
    depth = np.sqrt(-xlogy(1.0, np.minimum(outer, 1.0 - outer)))
    r = depth - 1.6
    z[tails] = np.copysign(_polynomial(_TAIL[0], r) / _polynomial(_TAIL[1], r), centred[tails])
    for far in tails[depth > 5.0]:
        z[far] = _quantile(p[far])
    return z


def _polynomial(coefficients: Sequence[float], x: Floats) -> Floats:
    """Horner's rule in place, which is several times faster than `np.polyval`."""
    value = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        value += coefficient
        value *= x
    value += coefficients[-1]
    return value
