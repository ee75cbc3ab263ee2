"""The settings that limit a tree's growth."""

import inspect
from collections.abc import Mapping
from typing import Any

from rstyle.base.arguments import count, number, numbers
from rstyle.errors import RError, did_you_mean, warn
from rstyle.numerics.rpart.records import Rules
from rstyle.objects import RList, as_r
from rstyle.typing import ListLike, NumberLike, VectorLike

_DEEPEST = 30


def rpart_control(
    minsplit: NumberLike | None = None,
    minbucket: NumberLike | None = None,
    cp: NumberLike = 0.01,
    maxcompete: NumberLike = 4,
    maxsurrogate: NumberLike = 5,
    usesurrogate: NumberLike = 2,
    xval: VectorLike = 10,
    surrogatestyle: NumberLike = 0,
    maxdepth: NumberLike = 30,
) -> RList:
    """Settings for `rpart`.

    Parameters
    ----------
    minsplit, minbucket : int, optional
        The rows that a node needs to be split (20), and that a leaf needs (a third of that).
        Either one sets the other.
    cp : float
        The share of the root's error that a split must save.
    maxcompete, maxsurrogate : int
        How many competing and surrogate splits to keep at each node.
    usesurrogate : {0, 1, 2}
        A row that lacks a split's variable stops there, follows the surrogates, or follows them and
        failing those the majority.
    xval : int or vector
        The number of folds, or each row's fold.
    surrogatestyle : {0, 1}
        Whether a surrogate's agreement is a share of all rows, or of those that have its variable.
    maxdepth : int
        The depth of the deepest node, at most 30.

    Returns
    -------
    RList

    Examples
    --------
    >>> rpart_control(minbucket=5).minsplit
    15.0
    """
    if minsplit is None:
        minsplit = 20 if minbucket is None else 3 * number(minbucket, "minbucket")
    minsplit = number(minsplit, "minsplit")
    if number(maxdepth, "maxdepth") > _DEEPEST:
        raise RError(f"Maximum depth is {_DEEPEST}; lower 'maxdepth'")
    if number(maxdepth, "maxdepth") < 1:
        raise RError("Maximum depth must be at least 1; raise 'maxdepth'")
    is_count = type(xval) is int or len(numbers(xval, "xval")) == 1
    return RList(
        {
            "minsplit": minsplit,
            "minbucket": number(
                round(minsplit / 3) if minbucket is None else minbucket, "minbucket"
            ),
            "cp": number(cp, "cp"),
            "maxcompete": _not_negative(maxcompete, "maxcompete"),
            "maxsurrogate": _not_negative(maxsurrogate, "maxsurrogate"),
            "usesurrogate": _choice(usesurrogate, "usesurrogate", most=2, default=2),
            "surrogatestyle": _choice(surrogatestyle, "surrogatestyle", most=1, default=0),
            "maxdepth": count(maxdepth, "maxdepth"),
            "xval": _not_negative(number(xval, "xval"), "xval")
            if is_count
            else numbers(xval, "xval").copy(),
        }
    )


_SETTINGS = list(inspect.signature(rpart_control).parameters)


def read_control(control: ListLike | None, loose: Mapping[str, Any]) -> RList:
    """The settings from `rpart`'s `control`, or else from its further arguments."""
    _require_known(loose)
    if control is None:
        return rpart_control(**loose)
    listed = as_r(control)
    if not isinstance(listed, RList):
        raise RError("'control' must be a named list, such as rpart_control(cp=0.001)")
    given = dict(listed.items())
    _require_known(given)
    if loose:
        warn(f"'control' overrides {', '.join(map(repr, loose))}; put every setting in 'control'")
    return rpart_control(**given)


def rules_of(control: RList) -> Rules:
    """The settings as the growing code takes them."""
    return Rules(
        min_split=max(_bounded(control["minsplit"]), 2),
        min_bucket=max(_bounded(control["minbucket"]), 1),
        max_depth=control["maxdepth"],
        max_competitors=control["maxcompete"],
        max_surrogates=control["maxsurrogate"],
        use_surrogates=control["usesurrogate"],
        agree_among_known=control["surrogatestyle"] == 1,
    )


def _bounded(size: float) -> int:
    return int(min(size, 2**32))


def _require_known(settings: Mapping[str, object]) -> None:
    for name in settings:
        if name not in _SETTINGS:
            raise RError(f"Argument {name} not matched{did_you_mean(name, _SETTINGS)}")


def _not_negative(value: NumberLike, name: str) -> int:
    if number(value, name) >= 0:
        return count(value, name)
    warn(f"The value of '{name}' supplied is < 0; the value 0 was used instead")
    return 0


def _choice(value: NumberLike, name: str, most: int, default: int) -> int:
    if 0 <= number(value, name) <= most:
        return count(value, name)
    warn(
        f"The value of '{name}' supplied was out of range, "
        f"the default value of {default} is used instead."
    )
    return default
