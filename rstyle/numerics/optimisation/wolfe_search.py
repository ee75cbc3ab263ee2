"""The line search of Moré and Thuente (1994), which scipy has but does not make public."""

import math
from collections.abc import Callable
from typing import NamedTuple

_SHARE_OF_PREDICTED_FALL, _SHARE_OF_SLOPE, _NARROWEST = 1e-3, 0.9, 0.1
_LEAST_GROWTH, _MOST_GROWTH, _SHRINKAGE = 1.1, 4.0, 0.66
_MOST_TRIALS = 20


class Trial(NamedTuple):
    """A step's length, and the function's value and slope there."""

    length: float
    value: float
    slope: float

    def tilted(self, slope: float) -> "Trial":
        """The same on the function less a line through the origin."""
        return Trial(self.length, self.value - self.length * slope, self.slope - slope)


def wolfe_search(
    along: Callable[[float], Trial], origin: Trial, length: float, longest: float
) -> Trial | None:
    """The last trial, if it meets the strong Wolfe conditions or cannot be bettered."""
    wanted = _SHARE_OF_PREDICTED_FALL * origin.slope
    best = other = origin
    is_bracketed = has_turned = False
    low, high, width, width_before = 0.0, length + _MOST_GROWTH * length, longest, 2 * longest
    for _ in range(_MOST_TRIALS):
        trial = along(length)
        has_fallen = trial.value <= origin.value + length * wanted
        is_flat = abs(trial.slope) <= -_SHARE_OF_SLOPE * origin.slope
        is_at_wall = length == longest and trial.slope <= wanted
        is_stuck = not length or (is_bracketed and _is_exhausted(length, low, high))
        if is_stuck or (has_fallen and (is_flat or is_at_wall)):
            return trial
        has_turned |= has_fallen and trial.slope >= 0
        tilt = wanted if not (has_turned or has_fallen) and trial.value <= best.value else 0.0
        near, far, new = best.tilted(tilt), other.tilted(tilt), trial.tilted(tilt)
        length = _next_length(near, far, new, is_bracketed, low, high)
        if new.value > near.value:
            other, is_bracketed = trial, True
        elif new.slope * near.slope < 0:
            best, other, is_bracketed = trial, best, True
        else:
            best = trial
        if is_bracketed:
            low, high = sorted((best.length, other.length))
            if high - low >= _SHRINKAGE * width_before:
                length = best.length + (other.length - best.length) / 2
            width_before, width = width, high - low
        else:
            low, high = (length + k * (length - best.length) for k in (_LEAST_GROWTH, _MOST_GROWTH))
        length = min(max(length, 0.0), longest)
        if math.isnan(length) or (is_bracketed and _is_exhausted(length, low, high)):
            length = best.length
    return None


def _is_exhausted(length: float, low: float, high: float) -> bool:
    return not low < length < high or high - low <= _NARROWEST * high


def _next_length(
    best: Trial, other: Trial, new: Trial, is_bracketed: bool, low: float, high: float
) -> float:
    """The paper's four cases, for a step that is to end between `low` and `high`."""
    span = new.length - best.length
    limit = high if span > 0 else low
    if new.value > best.value:
        cubic = best.length + _cubic_share(best, new)[0] * span
        bend = (best.value - new.value) / span + best.slope
        quadratic = best.length + best.slope / bend / 2 * span
        is_nearer = abs(cubic - best.length) < abs(quadratic - best.length)
        return cubic if is_nearer else cubic + (quadratic - cubic) / 2
    has_crossed = new.slope * best.slope < 0
    if not has_crossed and abs(new.slope) >= abs(best.slope):
        if not is_bracketed:
            return limit
        return new.length + _cubic_share(new, other)[0] * (other.length - new.length)
    share, has_minimum = _cubic_share(new, best)
    cubic = new.length - share * span if has_crossed or (share < 0 and has_minimum) else limit
    secant = new.length - new.slope / (new.slope - best.slope) * span
    nearer, farther = sorted((secant, cubic), key=lambda length: abs(length - new.length))
    if has_crossed:
        return farther
    if not is_bracketed:
        return min(max(farther, low), high)
    within = min if span > 0 else max
    return within(nearer, new.length + _SHRINKAGE * (other.length - new.length))


def _cubic_share(a: Trial, b: Trial) -> tuple[float, bool]:
    """How far from `a` to `b` the cubic through both is lowest, and whether it has such a point."""
    theta = 3 * (a.value - b.value) / (b.length - a.length) + a.slope + b.slope
    scale = max(abs(theta), abs(a.slope), abs(b.slope))
    root = scale * math.sqrt(max(0.0, (theta / scale) ** 2 - a.slope / scale * (b.slope / scale)))
    gamma = math.copysign(root, b.length - a.length)
    return (gamma - a.slope + theta) / (gamma - a.slope + gamma + b.slope), root > 0
