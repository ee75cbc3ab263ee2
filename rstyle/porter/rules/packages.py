"""`library`, `data`, and the commands that only set up or inspect R's own session."""

from rstyle.porter.analysis import library
from rstyle.porter.analysis.datasets import data_packages, datasets_in
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.rules.values import dataset_assignment
from rstyle.porter.writing.code import Unportable, comment
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import words

LOADING = words("library require p_load")
NOT_NEEDED = words("""
    flush.console gc install.packages install_github registerDoMC registerDoParallel registerDoSEQ
    stopCluster stopImplicitCluster update.packages warnings
""")
FOR_THE_PROMPT = words("""
    browseURL browseVignettes citation debug debugonce demo edit example fix help help.search
    help.start loadhistory savehistory sessionInfo session_info undebug View view vignette
""")
_KNITR_OPTIONS = words("knit_engines knit_hooks opts_chunk opts_hooks opts_knit opts_template")


def spelled_names(node: n.Call) -> list[str]:
    """The names given bare, in quotes, or in a `c()` of strings."""
    given = [arg.value for arg in node.args if arg.name in (None, "list")]
    if node.name in ("library", "require"):
        given = [arg.value for arg in node.args if arg.name in (None, "package")][:1]
    is_computed = any(arg.name in ("list", "character.only", "char") for arg in node.args)
    names = []
    for value in given:
        is_several = isinstance(value, n.Call) and value.name == "c"
        for part in values_of(value) if isinstance(value, n.Call) and is_several else [value]:
            if isinstance(part, n.String):
                names.append(part.value)
            elif isinstance(part, n.Name) and not is_computed:
                names.append(part.name)
            else:
                raise Unportable(f"{node.name}() is given a name that is computed")
    return names


def load_packages(node: n.Call, scope: Scope) -> list[str]:
    """A package that rstyle lacks stops nothing: only a use of it does."""
    try:
        names = _names_before(node, scope) if loads_several(node) else spelled_names(node)
    except Unportable:
        names = _names_before(node, scope)
    for name in names:
        scope.workspace.load_package(name)
    if lacking := [name for name in names if name not in library.PACKAGES | data_packages()]:
        return [comment(f"{deparse(node)}: rstyle has nothing of {' or '.join(lacking)}")]
    return not_needed(node, scope)


def loads_several(node: n.Call) -> bool:
    """Whether this is `lapply(packages, library, ...)` or its like."""
    is_loading = any(value in (n.Name("library"), n.Name("require")) for value in values_of(node))
    return is_loading and node.name in ("lapply", "sapply", "vapply", "walk")


def _names_before(node: n.Call, scope: Scope) -> list[str]:
    """The packages that a computed name may be: those of ours that the script has quoted."""
    parts = (part for statement in scope.job.statements for part in n.walk(statement))
    quoted = (part.value for part in parts if isinstance(part, n.String) and part.end <= node.end)
    return [name for name in quoted if name in library.PACKAGES | data_packages()]


def load_data(node: n.Call, scope: Scope) -> list[str]:
    named = next((arg.value for arg in node.args if arg.name == "package"), None)
    package = named.value if isinstance(named, n.String) else None
    lines = []
    for file in spelled_names(node):
        found = datasets_in(file, package, scope.workspace.packages)
        if bundled := [entry for entry in found if entry.bundled]:
            lines += [dataset_assignment(entry, scope.top) for entry in bundled]
        elif found and scope.owner(file):
            raise Unportable(f"the data set {file} is not bundled with rstyle")
        else:  # R too only warns of a set that it cannot find.
            scope.workspace.lacking.add(file)
            scope.job.note(f"the data set {file} is not bundled with rstyle")
    if not lines:
        return [comment(deparse(node))] if scope.job.remarks else for_the_prompt(node, scope)
    if scope.parent is None:
        return lines
    scope.job.preamble += lines  # R puts them at top level, wherever it is asked.
    return [comment(f"{deparse(node)} is done beforehand")]


def sets_up_knitr(node: n.Call) -> bool:
    """Whether this is `opts_chunk$set(...)` or its like."""
    match node.function:
        case n.Member(n.Name(name) | n.Qualified(_, name)):
            return name in _KNITR_OPTIONS
    return False


def not_needed(node: n.Node, scope: Scope) -> list[str]:
    return [comment(f"{deparse(node)} is not needed")]


def for_the_prompt(node: n.Node, scope: Scope) -> list[str]:
    """Help pages and the data viewer, which are no part of a script's work."""
    return [comment(f"{deparse(node)} is for R's own prompt")]
