"""Arguments that several distributions share."""

from typing import TypeVar

import numpy as np

from rstyle.base.arguments import doubles, is_scalar, number
from rstyle.errors import RError
from rstyle.numerics.typing import Floats, Numbers
from rstyle.typing import VectorLike

T = TypeVar("T")

_LARGEST_WEIGHT = 1e298


def recycled(values: Floats, length: int) -> Numbers:
    """`length` values, or one scalar that stands for them all; NA if there are none."""
    if len(values) <= 1:
        return values[0] if len(values) else np.float64(np.nan)
    return values if len(values) == length else np.tile(values, -(-length // len(values)))[:length]


def gamma_scale(rate: VectorLike, scale: VectorLike | None) -> VectorLike:
    """The scale of a gamma distribution that is given by either its rate or its scale."""
    if scale is None:
        with np.errstate(all="ignore"):
            scales = 1 / doubles(rate, "rate")
        return scales[0] if is_scalar(rate) else scales
    if number(rate, "rate") != 1:
        raise RError("specify 'rate' or 'scale' but not both")
    return scale


def prob_or_mean(
    prob: VectorLike | None, mu: VectorLike | None, by_prob: T, by_mean: T
) -> tuple[T, dict[str, VectorLike]]:
    """The form of the negative binomial that suits whichever parameter is given, and that one."""
    if prob is not None and mu is None:
        return by_prob, {"prob": prob}
    if mu is not None and prob is None:
        return by_mean, {"mu": mu}
    raise RError("give one of 'prob' and 'mu'")


def check_weights(weights: Floats, positive: int) -> None:
    """Refuse weights that cannot be probabilities, or of which too few are positive."""
    if np.count_nonzero((weights >= 0) & (weights <= _LARGEST_WEIGHT)) < weights.size:
        if not np.isfinite(weights).all():
            raise RError("NA in probability vector: every value of 'prob' must be finite")
        if (weights < 0).any():
            raise RError(f"negative probability: 'prob' has {weights.min():g}")
        raise RError("'prob' is too large to add up; divide it by its maximum")
    if (found := np.count_nonzero(weights)) < positive:
        raise RError(f"too few positive probabilities: 'prob' has {found} and needs {positive}")
