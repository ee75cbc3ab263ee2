"""The settings that limit the growth of a `tree`."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from rstyle.base.arguments import number
from rstyle.errors import RError, did_you_mean, warn
from rstyle.objects import RList, as_r
from rstyle.typing import ListLike, NumberLike


class Limits(NamedTuple):
    """The least weight of a child and of a node to split, and the least share of deviance saved."""

    mincut: float = 5.0
    minsize: float = 10.0
    mindev: float = 0.01


def tree_control(
    nobs: NumberLike,
    mincut: NumberLike | None = None,
    minsize: NumberLike | None = None,
    mindev: NumberLike = 0.01,
) -> RList:
    """Settings for `tree`.

    Parameters
    ----------
    nobs : int
        The number of rows, which sets no limit here.
    mincut, minsize : float, optional
        The least weight of a child (5), and of a node that is split (10). Either moves the other
        as far as it must, so that `mincut` is at most half of `minsize`.
    mindev : float
        The share of the root's deviance that a split must save.

    Returns
    -------
    RList

    Examples
    --------
    >>> tree_control(100, mincut=8).minsize
    16.0
    """
    usual, rows = Limits(), number(nobs, "nobs")
    cut = usual.mincut if mincut is None else number(mincut, "mincut")
    size = usual.minsize if minsize is None else number(minsize, "minsize")
    if cut > size / 2:
        if mincut is not None and minsize is not None:
            raise RError("mincut cannot be greater than minsize/2")
        cut, size = (size // 2, size) if mincut is None else (cut, 2 * cut)
    limits = Limits(max(cut, 1.0), max(size, 2.0), number(mindev, "mindev"))
    most = float(math.ceil(4 * rows / (limits.minsize - 1)))
    return RList({**limits._asdict(), "nmax": most, "nobs": rows})


def read_limits(control: ListLike | None, loose: Mapping[str, NumberLike]) -> Limits:
    """The limits from `tree`'s `control`, or else from its further arguments."""
    listed = RList() if control is None else as_r(control)
    if not isinstance(listed, RList):
        raise RError("'control' must be a named list, such as tree_control(nrow(d), mindev=0)")
    given = {name: value for name, value in listed.items() if name not in ("nobs", "nmax")}
    for name in (given | dict(loose)).keys() - Limits._fields:
        raise RError(f"tree() has no argument {name!r}{did_you_mean(name, Limits._fields)}")
    if control is not None and loose:
        warn(f"'control' overrides {', '.join(map(repr, loose))}; put every setting in 'control'")
    checked = tree_control(0, **(loose if control is None else given))
    return Limits(*(checked[name] for name in Limits._fields))
