"""R's invisible results: a histogram's counts can be assigned, but a prompt does not echo them."""

import dis
import sys
from typing import Any


def invisible(value: Any) -> Any:
    """`value`, or None if a prompt or a notebook is about to display the caller's result."""
    user = sys._getframe(2)
    if user.f_code.co_name != "<module>":
        return value
    # A prompt's statement is short; the test on length keeps a script from being disassembled.
    if len(user.f_code.co_code) > 4096:
        return value
    following = next(
        (i for i in dis.get_instructions(user.f_code) if i.offset > user.f_lasti), None
    )
    echoed = following and (
        following.opname == "PRINT_EXPR" or following.argrepr == "INTRINSIC_PRINT"
    )
    return None if echoed else value
