"""R scripts to Python. The translator itself loads on first use."""

from rstyle.porter.conditions import conditionMessage, match_arg, suppressWarnings, tryCatch
from rstyle.porter.entry import port
from rstyle.porter.variables import exists, ls, rm
from rstyle.syntax.caller import r_names

__all__ = [
    "conditionMessage",
    "exists",
    "ls",
    "match_arg",
    "port",
    "r_names",
    "rm",
    "suppressWarnings",
    "tryCatch",
]
