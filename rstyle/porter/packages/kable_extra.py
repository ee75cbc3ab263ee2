"""Finds kableExtra's functions. A style that rstyle lacks changes no cell, so it is left out."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle import kableExtra
from rstyle.porter.analysis import library
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.porter.rules.calls import BY_AREA, handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_LEFT_OUT = words("""
    angle border_left border_right bottomrule bs_theme caption.short centering colnum
    extra_latex_after fixed_small_size hline_after hline_before include_empty latex_align
    latex_column_spec latex_gap_space latex_table_env latex_valign latex_wrap_text link midrule
    monospace new_tab popover position protect_latex repeat_header_continued repeat_header_method
    repeat_header_text row_label_position self_contained strikeout stripe_color stripe_index
    table.envir threeparttable tooltip toprule underline valign vline wraptable_width
""")


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    """Only `footnote` and `group_rows` are also the names of other packages' functions."""
    name = "pack_rows" if function.name == "group_rows" else function.name
    is_shared = function.name in ("footnote", "group_rows") or isinstance(function, n.Qualified)
    if name not in kableExtra.__all__:
        return None
    if is_shared and not library.last_attached(function, packages, "kableExtra"):
        return None
    return library.described(name, getattr(kableExtra, name), name, kableExtra.__name__)


def _styled(node: n.Call, scope: Scope) -> Code | None:
    provided = scope.provided(node.function)
    if provided is None or (provided.name not in ("kbl", "save_kable") and _is_latex(node)):
        return _unstyled(node, scope)
    # A theme passes on to kable_styling what it does not take itself.
    taken = {*provided.formals.spellings.values(), *["position"] * provided.formals.takes_named}
    if lacking := [arg for arg in node.args if arg.name in _LEFT_OUT - taken]:
        scope.job.note(f"{node.name}() goes without {arguments_text(lacking)}")
    kept = tuple(arg for arg in node.args if arg not in lacking)
    return ordinary_call(replace(node, args=kept), scope)


def _table(node: n.Call) -> n.Node | None:
    return next((arg.value for arg in node.args if arg.name in (None, "kable_input")), None)


def _is_latex(node: n.Node | None) -> bool:
    """Whether a chain of styles starts with a table that is plainly in LaTeX."""
    if not isinstance(node, n.Call):
        return False
    if node.name in ("kable", "kbl"):
        return any(a.value == n.String("latex") and a.name in (None, "format") for a in node.args)
    return _is_latex(_table(node))


@handles("landscape")
def _unstyled(node: n.Call, scope: Scope) -> Code | None:
    if (table := _table(node)) is None:
        return None
    scope.job.note(f"the table is shown without {node.name}()")
    return expression(table, scope)


library.FINDERS.append(_find)
BY_AREA["kableExtra"] = _styled
