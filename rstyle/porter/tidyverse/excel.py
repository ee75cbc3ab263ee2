"""readxl gives a tibble, where rstyle's reader gives an ordinary frame."""

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.writing.code import Code, call
from rstyle.syntax import nodes as n


@handles("read_excel", "read_xls", "read_xlsx")
def _read_excel(node: n.Call, scope: Scope) -> Code:
    return call(scope.ours("as_tibble", "rstyle.tidyverse"), ordinary_call(node, scope))
