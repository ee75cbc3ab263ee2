"""How tightly R's operators bind, as `?Syntax` lists them."""

_LOOSEST_FIRST = (
    "?",
    "=",
    "<- <<- :=",
    "-> ->>",
    "~",
    "| ||",
    "& &&",
    "!",
    "== != < > <= >=",
    "+ -",
    "* /",
    "%% |>",
    ":",
    "sign",
    "^",
)
_RANK = {op: rank for rank, ops in enumerate(_LOOSEST_FIRST, 1) for op in ops.split()}

PREFIX = {op: _RANK[op] for op in "?~!"} | dict.fromkeys("+-", _RANK["sign"])
RIGHT_TO_LEFT = frozenset({"=", "<-", "<<-", ":=", "^"})
COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})
ASSIGNMENTS = frozenset({"=", "<-", "<<-", ":="})
TIGHTEST = len(_LOOSEST_FIRST) + 1


def infix_rank(op: str) -> int:
    """How tightly an infix operator binds, from 1; 0 for anything that is not one."""
    return 0 if op == "!" else _RANK.get("%%" if op[0] == "%" else op, 0)
