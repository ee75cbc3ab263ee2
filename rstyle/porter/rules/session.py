"""Functions that ask about R's session, or set it up."""

import re
from dataclasses import replace

from rstyle.base.text.options import is_option
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.porter.analysis.tree import (
    call_of,
    values_of,
)
from rstyle.porter.analysis.visibility import WINDOWS
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.packages import load_packages
from rstyle.porter.writing.code import Code, Unportable, call
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_ENGINE_OPTIONS = words(
    "antialias compression horizontal onefile paper quality title type useDingbats"
)
_PRINTING_OPTION = re.compile(
    r"OutDec|na\.|stringsAsFactors|show\.|str$|pillar|tibble|dplyr\.print"
)


@handles("attach", "data", "detach", "library", "rm")
def _statement_only(node: n.Call, scope: Scope) -> Code:
    raise Unportable(f"{node.name}() is used inside another expression")


@handles("interactive")
def _interactive(node: n.Call, scope: Scope) -> Code:
    return Code(str(scope.workspace.is_interactive))


@handles("date")
def _date(node: n.Call, scope: Scope) -> Code | None:
    """rstyle has no `date`, which would hide that of Python's datetime."""
    now = call_of("format", call_of("Sys.time"), n.String("%a %b %e %H:%M:%S %Y"))
    return None if node.args else expression(now, scope)


@handles("is_html_output", "is_latex_output")
def _is_knitting(node: n.Call, scope: Scope) -> Code:
    return Code("False")


@handles("View")
def _view(node: n.Call, scope: Scope) -> Code:
    scope.job.note("View() is for R's own prompt")
    return Code("None")


@handles("detectCores")
def _cores(node: n.Call, scope: Scope) -> Code:
    return call(scope.ours("cpu_count", "os"))


@handles("makeCluster", "makeForkCluster", "makePSOCKcluster")
def _cluster(node: n.Call, scope: Scope) -> Code:
    scope.job.note("the port runs in one process")
    return Code("None")


@handles("include_graphics")
def _include_graphics(node: n.Call, scope: Scope) -> Code:
    if len(values := values_of(node)) != 1:
        raise Unportable("include_graphics() is given more than a path")
    return call(scope.helper("include_graphics"), expression(values[0], scope))


@handles("source")
def _source(node: n.Call, scope: Scope) -> Code:
    raise Unportable("source() ports only at top level, for a file that is named and can be found")


@handles("options")
def _options(node: n.Call, scope: Scope) -> Code | None:
    """An option for another package, or for R's session, changes nothing that a port prints."""
    kept = tuple(
        arg
        for arg in node.args
        if not arg.name or is_option(arg.name) or _PRINTING_OPTION.match(arg.name)
    )
    return ordinary_call(replace(node, args=kept), scope) if kept or not node.args else Code("None")


@handles("require")
def _require(node: n.Call, scope: Scope) -> Code:
    """As in `if (!require(MASS)) install.packages("MASS")`."""
    load_packages(node, scope)
    return Code("True")


@handles("requireNamespace")
def _is_installed(node: n.Call, scope: Scope) -> Code:
    return Code("True")


@handles(*WINDOWS)
def _window(node: n.Call, scope: Scope) -> Code:
    return ordinary_call(replace(call_of("dev.new"), args=node.args), scope)


@handles("bmp", "jpeg", "pdf", "png", "postscript", "svg", "tiff")
def _device(node: n.Call, scope: Scope) -> Code:
    """Some arguments only tune R's own engines, and change nothing that is drawn."""
    tuning = [arg for arg in node.args if arg.name in _ENGINE_OPTIONS]
    if tuning:
        scope.job.note(f"{arguments_text(tuning)} is for R's own graphics engine")
    kept = tuple(arg for arg in node.args if arg not in tuning)
    return ordinary_call(replace(node, args=kept), scope)
