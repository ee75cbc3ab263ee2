"""R's invisible results: a histogram's counts can be assigned, but a prompt does not echo them."""

import dis
import functools
import itertools
from types import CodeType
from typing import Any

from rstyle.call_stack import frames_to_user


def invisible(value: Any) -> Any:
    """`value`, or None if all that will happen to the caller's result is that a prompt shows it."""
    callers = frames_to_user()[2:]  # Past this function and the one that draws.
    echoed = len(callers) == 1 and callers[0].f_lasti in _before_echoes(callers[0].f_code)
    return None if echoed else value


@functools.lru_cache(maxsize=16)
def _before_echoes(code: CodeType) -> set[int]:
    """The offsets of the instructions whose value a prompt or a notebook displays next."""
    return {
        offset
        for this, following in itertools.pairwise(dis.get_instructions(code))
        if following.opname == "PRINT_EXPR" or following.argrepr == "INTRINSIC_PRINT"
        for offset in range(this.offset, following.offset)
    }
