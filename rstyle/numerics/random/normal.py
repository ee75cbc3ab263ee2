"""Standard normal variates, by inversion with Wichura's (1988) algorithm AS 241."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.random.sampler import Source, uniform
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Floats, NumbersT

# One uniform is too coarse for the tails, so a second one fills in below its top 27 bits.
_COARSE_STEPS = 2.0**27
_CENTRE_WIDTH = 0.425
_FEW = 500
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
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386,
     0.026532189526576123093, 0.29656057182850489123, 1.7848265399172913358,
     5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5,
     7.868691311456132591e-4, 0.0148753612908506148525, 0.13692988092273580531,
     0.59983220655588793769, 1.0),
)
# fmt: on

_quantile = NormalDist().inv_cdf  # The standard library's is AS 241 too, one value at a time.


def normals(count: int) -> Floats:
    """Draw `count` standard normals, consuming two uniforms for each.

    >>> stream.seed(1)
    >>> normals(2).round(7)
    array([-0.6264538,  0.1836433])
    """
    if count < _FEW:
        return np.array(list(map(_quantile, _fine_uniforms(count).tolist())))
    drawn = np.empty(count)
    with stream.lock:
        for block in row_blocks(count, _BLOCK):
            drawn[block] = _quantiles(_fine_uniforms(block.stop - block.start))
    return drawn


def _fine_uniforms(count: int) -> Floats:
    pairs = stream.uniforms(2 * count)
    return (np.floor(_COARSE_STEPS * pairs[::2]) + pairs[1::2]) / _COARSE_STEPS


@jitable
def normal(source: Source) -> float:
    """One standard normal, for kernels that build other variates from it."""
    coarse = math.floor(_COARSE_STEPS * uniform(source))
    p = (coarse + uniform(source)) / _COARSE_STEPS
    if abs(p - 0.5) <= _CENTRE_WIDTH:
        return _central(p - 0.5)
    depth = math.sqrt(-math.log(min(p, 1.0 - p)))
    z = _ratio(_TAIL, depth - 1.6) if depth <= 5.0 else _ratio(_FAR_TAIL, depth - 5.0)
    return math.copysign(z, p - 0.5)


def _quantiles(p: Floats) -> Floats:
    z = _central(p - 0.5)
    tails = np.flatnonzero(np.abs(p - 0.5) > _CENTRE_WIDTH)
    outer = p[tails]
    depth = np.sqrt(-exact_log(np.minimum(outer, 1.0 - outer)))
    z[tails] = np.copysign(_ratio(_TAIL, depth - 1.6), outer - 0.5)
    for far in tails[depth > 5.0]:
        z[far] = _quantile(p[far])
    return z


def exact_log(x: Floats) -> Floats:
    """The C library's logarithm, which R uses; numpy's own can differ in the last bit."""
    from scipy.special import xlogy

    return xlogy(1.0, x)


@jitable
def _central(offset: NumbersT) -> NumbersT:
    r = 0.180625 - offset * offset
    return offset * polynomial(_CENTRE[0], r) / polynomial(_CENTRE[1], r)


@jitable
def _ratio(polynomials: tuple[Sequence[float], Sequence[float]], x: NumbersT) -> NumbersT:
    return polynomial(polynomials[0], x) / polynomial(polynomials[1], x)


@jitable
def polynomial(coefficients: Sequence[float], x: NumbersT) -> NumbersT:
    """Horner's rule, highest power first, for a number or (in place, so quickly) an array."""
    value = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        value += coefficient
        value *= x
    value += coefficients[-1]
    return value
