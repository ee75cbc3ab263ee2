"""Functions of the tidyverse that are one of base R's, or nearly."""

from dataclasses import replace

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, call
from rstyle.syntax import nodes as n

# Each has base R's name for it, and for any argument that differs.
_IN_BASE: dict[str, tuple[str, dict[str, str]]] = {
    "as_date": ("as.Date", {}),
    "as_vector": ("unlist", {".x": "x"}),
    "read_lines": ("readLines", {"file": "con", "n_max": "n"}),
    "read_rds": ("readRDS", {"path": "file"}),
    "str_sort": ("sort", {}),
    "today": ("Sys.Date", {}),
    "write_lines": ("writeLines", {"x": "text", "file": "con"}),
    "write_rds": ("saveRDS", {"x": "object", "path": "file"}),
}


@handles("read_excel", "read_xls", "read_xlsx")
def _read_excel(node: n.Call, scope: Scope) -> Code:
    """readxl gives a tibble, where rstyle's reader gives an ordinary frame."""
    return call(scope.ours("as_tibble", "rstyle.tidyverse"), ordinary_call(node, scope))


@handles(*_IN_BASE)
def _in_base(node: n.Call, scope: Scope) -> Code:
    name, renamed = _IN_BASE[str(node.name)]
    args = tuple(replace(arg, name=renamed.get(arg.name or "", arg.name)) for arg in node.args)
    return expression(replace(node, function=n.Qualified("base", name), args=args), scope)
