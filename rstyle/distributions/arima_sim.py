"""Random series whose values are correlated over time."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import as_elements, count, doubles
from rstyle.base.time_series.series import TimeSeries, Timing, timed
from rstyle.distributions.random_continuous import rnorm
from rstyle.errors import RError
from rstyle.objects import Vector
from rstyle.typing import ListLike, NumberLike, VectorLike


def arima_sim(
    model: ListLike,
    n: NumberLike,
    rand_gen: Callable[..., VectorLike] = rnorm,
    innov: VectorLike | None = None,
    n_start: NumberLike | None = None,
    start_innov: VectorLike | None = None,
    **options: object,
) -> TimeSeries:
    """Simulate an autoregression, a moving average or both, draw for draw with R.

    `model` lists the coefficients `ar` and `ma`, and perhaps the `order`, whose second number is
    how often to integrate. The `options`, such as `sd`, go to `rand_gen`.

    >>> set_seed(1)
    >>> round(acf(arima_sim(list_(ar=0.8), 2000), plot=False).acf.r[2], 1)
    0.8
    """
    from scipy.signal import lfilter

    ar, ma, differences = _coefficients(model)
    size = count(n, "n", least=1)
    least = len(ar) + len(ma)
    if n_start is None:
        n_start = least + _steps_to_forget(ar)
    burn_in = count(n_start, "n_start", least)
    shocks = []
    for name, given, wanted in (("start_innov", start_innov, burn_in), ("innov", innov, size)):
        values = doubles(rand_gen(wanted, **options) if given is None else given, name)
        if len(values) < wanted:
            raise RError(f"'{name}' is too short: {wanted} values are needed")
        shocks.append(values[:wanted])
    averaged = lfilter([1, *ma], 1, np.concatenate(shocks))
    averaged[: len(ma)] = 0
    series = lfilter([1], [1, *-ar], averaged)[burn_in:]
    for _ in range(differences):
        series = np.append(0, series.cumsum())
    return timed(Vector(series), Timing())


def _coefficients(model: ListLike) -> tuple[np.ndarray, np.ndarray, int]:
    parts = dict(as_elements(model, "model").items())
    if unknown := parts.keys() - {"ar", "ma", "order"}:
        raise RError(f"'model' must list ar, ma and order by name, not {sorted(unknown)}")
    ar, ma = (doubles(parts.get(name), name) for name in ("ar", "ma"))
    order = doubles(parts.get("order", (len(ar), 0, len(ma))), "order").tolist()
    if len(order) != 3 or order[::2] != [len(ar), len(ma)]:
        raise RError(f"'order' must be c({len(ar)}, d, {len(ma)}), to suit 'ar' and 'ma'")
    return ar, ma, count(order[1], "order")


def _steps_to_forget(ar: np.ndarray) -> int:
    """How long the start takes to fade to e^-6 of itself."""
    rate = np.abs(np.roots([1, *-ar])).max(initial=0)
    if rate >= 1:
        raise RError("the 'ar' part of the model is not stationary")
    return math.ceil(-6 / math.log(rate)) if rate else 0
