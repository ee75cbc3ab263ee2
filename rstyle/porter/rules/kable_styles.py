"""kableExtra, which styles a table and changes none of its cells."""

from dataclasses import replace

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_STYLES = words("""
    column_spec kable_classic kable_classic_2 kable_material kable_material_dark kable_minimal
    kable_paper kable_styling landscape row_spec scroll_box
""")


@handles(*_STYLES)
def _styled(node: n.Call, scope: Scope) -> Code | None:
    table = next((arg.value for arg in node.args if arg.name in (None, "kable_input")), None)
    if table is None:
        return None
    scope.job.note(f"the table is shown without {node.name}()")
    return expression(table, scope)


@handles("kbl")
def _kbl(node: n.Call, scope: Scope) -> Code:
    return expression(replace(node, function=n.Qualified("knitr", "kable")), scope)
