"""rstyle's own functions, which every formula can call by R's names."""

import builtins
import sys
from collections.abc import Mapping
from functools import cache
from typing import Any

from rstyle.syntax.names import python_name


@cache
def library() -> Mapping[str, Any]:
    """Everything that `from rstyle import *` gives, whether or not the caller imported it."""
    package = sys.modules["rstyle"]
    return {name: getattr(package, name) for name in package.__all__}


def library_object(name: str) -> Any:
    """rstyle's function or constant that R calls `name`, else Python's builtin, else None."""
    known = library()
    spellings = (python_name(name), name, f"{name}_")
    return next((known[each] for each in spellings if each in known), vars(builtins).get(name))
