"""colorspace's palette of hues."""

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.graphics import hcl
from rstyle.objects import Vector, as_vector
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Extras: other packages", packages=["colorspace"])


def rainbow_hcl(
    n: NumberLike,
    c: VectorLike = 50,
    l: VectorLike = 70,
    start: NumberLike = 0,
    end: NumberLike | None = None,
    *,
    alpha: VectorLike | None = None,
) -> Vector:
    """`n` colours of one chroma and luminance, with hues from `start` to `end` degrees.

    >>> rainbow_hcl(2)
    [1] "#E495A5" "#39BEB1"
    """
    n = count(n, "n", least=1)
    last = 360 * (n - 1) / n if end is None else number(end, "end")
    return as_vector(hcl(np.linspace(number(start, "start"), last, n), c, l, alpha))
