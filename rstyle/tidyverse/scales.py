"""The scales package's ways of writing numbers, and ggplot2's ways of cutting them."""

from typing import Any

import numpy as np

from rstyle.base import cut, quantile
from rstyle.base.arguments import count, doubles, non_missing, text_vector
from rstyle.base.arguments import number as one_number
from rstyle.objects import Factor, Vector, as_vector
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Tidyverse: scales", packages=["scales", "ggplot2"])

_LARGEST_WITH_CENTS = 1e5


def number(
    x: VectorLike,
    accuracy: NumberLike | None = None,
    scale: NumberLike = 1,
    prefix: str = "",
    suffix: str = "",
    big_mark: str = " ",
) -> Vector:
    """Numbers as text, rounded to `accuracy`, or else just enough to tell them apart.

    >>> number(c(1234.5, 1234.52))
    [1] "1 234.50" "1 234.52"
    """
    values = doubles(x) * one_number(scale, "scale")
    step = _precision(values) if accuracy is None else one_number(accuracy, "accuracy")
    places = max(0, -int(np.floor(np.log10(step))))

    def written(value: float) -> str:
        digits = f"{abs(value):,.{places}f}".replace(",", big_mark).replace("inf", "Inf")
        return "-" * (value < 0) + (prefix + digits + suffix if np.isfinite(value) else digits)

    rounded = (np.rint(values / step) * step).tolist()
    return text_vector(
        [written(each) if each == each else None for each in rounded], as_vector(x).names
    )


def _precision(values: np.ndarray) -> float:
    finite = values[np.isfinite(values)]
    gaps = np.diff(np.unique(finite))
    if not len(gaps) or gaps.min() < np.sqrt(np.finfo(float).eps):
        return 1
    step = 10 ** (np.floor(np.log10(gaps.min())) - 1)
    is_coarser = (np.rint(finite / step) % 10 == 0).all()
    return min(step * 10 if is_coarser else step, 1)


def comma(
    x: VectorLike,
    accuracy: NumberLike | None = None,
    scale: NumberLike = 1,
    prefix: str = "",
    suffix: str = "",
) -> Vector:
    """`number` with commas between thousands.

    >>> comma(1234567)
    [1] "1,234,567"
    """
    return number(x, accuracy, scale, prefix, suffix, ",")


def percent(x: VectorLike, accuracy: NumberLike | None = None, scale: NumberLike = 100) -> Vector:
    """Shares as percentages.

    >>> percent(0.1234, 0.1)
    [1] "12.3%"
    """
    return number(x, accuracy, scale, suffix="%")


def dollar(
    x: VectorLike, accuracy: NumberLike | None = None, scale: NumberLike = 1, prefix: str = "$"
) -> Vector:
    """Sums of money. By default they show cents if any has some and all are below 100,000.

    >>> dollar(c(12.5, 1000))
    [1] "$12.50"    "$1,000.00"
    """
    sums = non_missing(doubles(x)) * one_number(scale, "scale")
    has_cents = (sums % 1 > 0).any() and sums.max() < _LARGEST_WITH_CENTS
    return comma(x, accuracy or (0.01 if has_cents else 1), scale, prefix)


def rescale(x: VectorLike, to: VectorLike = (0, 1)) -> Vector:
    """Move and stretch numbers so that their range is `to`.

    >>> rescale(c(2, 4, 10))
    [1] 0.00 0.25 1.00
    """
    values, (low, high) = doubles(x), doubles(to, "to")
    finite = values[np.isfinite(values)]
    shares = (values - finite.min()) / np.ptp(finite) if np.ptp(finite) else values * 0 + 0.5
    return Vector(low + shares * (high - low), names=as_vector(x).names)


def cut_interval(x: VectorLike, n: NumberLike, **options: object) -> Factor:
    """`cut` into `n` intervals of equal width.

    >>> levels(cut_interval(seq(1, 10), 3))
    [1] "[1,4]"  "(4,7]"  "(7,10]"
    """
    values = non_missing(doubles(x))
    return _cut(x, np.linspace(values.min(), values.max(), count(n, "n", least=1) + 1), options)


def cut_number(x: VectorLike, n: NumberLike, **options: object) -> Factor:
    """`cut` into `n` intervals that hold about equally many.

    >>> levels(cut_number(c(1, 2, 3, 10), 2))
    [1] "[1,2.5]"  "(2.5,10]"
    """
    shares = np.linspace(0, 1, count(n, "n", least=1) + 1)
    return _cut(x, doubles(quantile(x, shares, na_rm=True)), options)


def cut_width(
    x: VectorLike,
    width: NumberLike,
    center: NumberLike | None = None,
    boundary: NumberLike | None = None,
    **options: object,
) -> Factor:
    """`cut` into intervals of one width, of which one has this `center` or this `boundary`.

    >>> levels(cut_width(c(1, 2.2), 1))
    [1] "[0.5,1.5]" "(1.5,2.5]"
    """
    values, step = non_missing(doubles(x)), one_number(width, "width")
    edge = float(center or 0) - step / 2 if boundary is None else float(boundary)
    first, last = np.floor((values.min() - edge) / step), np.ceil((values.max() - edge) / step)
    return _cut(x, edge + step * np.arange(first, max(last, first + 1) + 1), options)


def _cut(x: VectorLike, breaks: np.ndarray, options: dict[str, Any]) -> Factor:
    return cut(x, breaks, include_lowest=True, **options)
