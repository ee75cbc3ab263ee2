"""R's invisible results: a histogram's counts can be assigned, but a prompt does not echo them."""

import dis
import functools
import itertools
import sys
from types import CodeType
from typing import Any


def invisible(value: Any) -> Any:
    """`value`, or None if all that will happen to the caller's result is that a prompt shows it."""
    user = sys._getframe(2)
    echoed = user.f_code.co_name == "<module>" and user.f_lasti in _before_echoes(user.f_code)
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
