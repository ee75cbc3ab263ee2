"""The upper tail of a weighted sum of independent chi-squared variables.

See Davies (1980), The distribution of a linear combination of chi-squared random variables, Applied
Statistics 29, 323-333. The characteristic function is inverted numerically, and bounds on each
error choose the range and the step. Those choices set the last digits, so they are Davies's.
"""

import math

import numpy as np

_ACCURACY, _MOST_TERMS = 2e-5, 100_000
_LOG_2_OVER_8 = 0.0866


def upper_tail(q: float, weights: np.ndarray, df: np.ndarray) -> float:
    """The chance that the sum exceeds `q`, to within 2e-5."""
    variable = _Sum(weights, df)
    tail = variable.tail(q)
    return _by_moments(q, weights, df) if tail is None else min(max(tail, 0.0), 1.0)


class _Sum:
    """The sum, plus a normal variable of variance `blur` that makes the integral converge."""

    def __init__(self, weights: np.ndarray, df: np.ndarray) -> None:
        self.weights, self.df, self.blur = weights, df, 0.0
        self.terms = sorted(zip(weights.tolist(), df.tolist()), key=lambda term: abs(term[0]))
        self.mean, self.sd = float(weights @ df), math.sqrt(2 * weights**2 @ df)

    def tail(self, q: float) -> float | None:
        """None if it would take too many terms."""
        end = self._end(16 / self.sd, _ACCURACY / 2)
        if q and np.abs(self.weights).max() > 0.07 * self.sd:
            blur = _ACCURACY / 4 / self._blur_error(q)
            if blur and self._truncation_error(end, blur) < _ACCURACY / 5:
                self.blur += blur
                end = self._end(end, _ACCURACY / 4)
        accuracy, tail, upper, lower = _ACCURACY / 2, 0.5, 4.5 / self.sd, -4.5 / self.sd
        while True:
            (highest, upper), (lowest, lower) = (self._cutoff(u, accuracy) for u in (upper, lower))
            if not lowest <= q <= highest:
                return float(q < lowest)
            step, few = 2 * math.pi / max(highest - q, q - lowest), 3 / math.sqrt(accuracy)
            period = 2 * math.pi * round(few) / end
            if end / step <= 1.5 * few or period <= abs(q):
                break
            blur = 0.3 * accuracy / (self._blur_error(q - period) + self._blur_error(q + period))
            if not blur:
                break
            # A coarse integral of what more blur takes away leaves a shorter one for the rest.
            tail += self._integral(q, round(few), end / round(few), blur)
            self.blur += blur
            end = self._end(end, 0.67 * accuracy / 4)
            accuracy *= 0.67 * 0.75
        if end / step > _MOST_TERMS:
            return None
        return tail + self._integral(q, round(end / step), step, math.inf)

    def _integral(self, q: float, steps: int, step: float, blur: float) -> float:
        u = (np.arange(steps + 1) + 0.5) * step
        x = 2 * np.outer(u, self.weights)
        modulus = np.exp(-self.blur * u**2 / 2 - np.log1p(x**2) @ self.df / 4)
        heights = np.sin(np.arctan(x) @ self.df / 2 - u * q) * modulus / u
        return float(heights @ -np.expm1(-blur * u**2 / 2)) * step / math.pi

    def _end(self, end: float, accuracy: float) -> float:
        """Where the integral may stop."""
        while self._truncation_error(end / 4) <= accuracy:
            end /= 4
        while self._truncation_error(end) > accuracy:
            end *= 4
        for divisor in (2, 1.4, 1.2, 1.1):
            if self._truncation_error(end / divisor) <= accuracy:
                end /= divisor
        return end

    def _truncation_error(self, end: float, more_blur: float = 0.0) -> float:
        normal = (self.blur + more_blur) * end**2
        squares = [((2 * end * weight) ** 2, df) for weight, df in self.terms]
        decay = 2 * normal + sum(df * math.log1p(x) for x, df in squares)
        excess = sum(df * math.log1p(1 / x) for x, df in squares if x > 1)
        power, height = sum(df for x, df in squares if x > 1), math.exp(-decay / 4) / math.pi
        return min(
            2 * math.exp((excess - decay) / 4) / math.pi / power if power else 1.0,
            2.5 * height if decay > 1 else 1.0,
            2 * height / normal if normal > 2 * height else 1.0,
        )

    def _cutoff(self, far: float, accuracy: float) -> tuple[float, float]:
        """A value beyond which, on the side of `far`, little chance lies; and the new `far`."""
        extreme = max(self.weights.max(), 0) if far > 0 else min(self.weights.min(), 0)

        def bound(u: float) -> tuple[float, float]:
            return self._chernoff_bound(u / (1 + 2 * u * float(extreme)))

        near, inner, (chance, outer) = 0.0, self.mean, bound(far)
        while chance > accuracy:
            near, inner, far = far, outer, 2 * far
            chance, outer = bound(far)
        while (inner - self.mean) / (outer - self.mean) < 0.9:
            chance, value = bound(middle := (near + far) / 2)
            if chance > accuracy:
                near, inner = middle, value
            else:
                far, outer = middle, value
        return outer, far

    def _chernoff_bound(self, u: float) -> tuple[float, float]:
        """A bound on the chance of lying beyond a value, and that value."""
        value, cumulant = u * self.blur, u**2 * self.blur / 2
        for weight, df in self.terms:
            value += weight * df / (1 - 2 * u * weight)
            cumulant -= df * math.log1p(-2 * u * weight) / 2
        return math.exp(cumulant - u * value), value

    def _blur_error(self, q: float) -> float:
        """The error at `q` for each unit of blur."""
        distance, power = abs(q), 0.0
        for place, (weight, df) in enumerate(self.terms):
            if weight * q > 0:
                left, least = distance - abs(weight) * df, abs(weight) / _LOG_2_OVER_8
                if left <= least:
                    distance = min(distance, least)
                    larger = sum(df for _, df in self.terms[place + 1 :])
                    power = (distance - left) / abs(weight) + larger
                    break
                distance = left
        return math.inf if power > 100 else 2 ** (power / 4) / (math.pi * distance**2)


def _by_moments(q: float, weights: np.ndarray, df: np.ndarray) -> float:
    """The tail of a chi-squared variable with the same first three moments, or of its mirror."""
    from scipy.special import chdtr, chdtrc

    first, second, third = (weights**power @ df for power in (1, 2, 3))
    freedom = second**3 / third**2
    value = max(freedom + (q - first) * second / third, 0.0)
    return float((chdtrc if third > 0 else chdtr)(freedom, value))
