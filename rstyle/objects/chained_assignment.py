"""The warning for a write to a copy that has no name, as in `d[d.x > 0]["y"] = 1`.

Like pandas' own, it counts references. Only the warning rests on that, and never a result.
"""

import sys

from rstyle.call_stack import user_frame
from rstyle.errors import warn


def is_unnamed(x: object, other_holders: int = 0) -> bool:
    """Whether `x` has no holders but the asking function's variable, one more, and so many others.

    In `__setitem__`, the one more is the line that writes.
    """
    if sys.getrefcount(x) > _WHEN_UNNAMED + other_holders:
        return False
    # From Python 3.14 on, a local variable lends its value without adding to the count.
    return not any(value is x for value in user_frame().f_locals.values())


def warn_of_lost_write() -> None:
    """Say that the write changes nothing that can be seen again."""
    warn(
        "this changes a copy that has no name, so the change is lost; write in one step, as in "
        "d.r[rows, 'x'] = v or d = set_names(d, new), or give the copy a name first"
    )


def _count(x: object) -> int:
    return sys.getrefcount(x)


class _Probe:
    def __setitem__(self, key: int, counts: list[int]) -> None:
        counts.append(_count(self))


_counts: list[int] = []
_Probe()[0] = _counts
_WHEN_UNNAMED = _counts[0]
