"""R's `eval`: code that a script makes as it runs is ported there and then."""

import linecache
import uuid
from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import Any

from rstyle.base import as_list
from rstyle.call_stack import user_frame
from rstyle.formulas.notation import Code
from rstyle.formulas.scope import ATTACHED, Environment
from rstyle.graphics.plotmath.expression import Expression
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.analysis.workspace import Attachment, Workspace
from rstyle.porter.script import translate
from rstyle.porter.support.output import printed
from rstyle.porter.variables import own_names
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import R_NAMES

_VALUE = "value_of_eval"


def eval_(
    code: object,
    envir: object = None,
    *,
    packages: Sequence[str] = (),
    assigns: bool = False,
    show: bool = False,
) -> object:
    """The value of what `parse_text`, `quote` or `expression` made, among the caller's variables.

    The components of `envir` come before those. With `show`, the value is printed if R's prompt
    would print it. `packages` are those that the script has loaded, and `assigns` says that the
    port allows for changes to its global variables.

    >>> from rstyle.porter.support import parse_text
    >>> eval_(parse_text("sum(x)/2"), list_(x=c(1, 2)))
    1.5
    """
    if isinstance(code, Code):
        code = Expression((code.node,))
    if not isinstance(code, Expression):
        return printed(code) if show else code
    frame, block = user_frame(), n.Block(code.parts)
    script = frame.f_globals
    runs_on_a_copy = envir is not None or frame.f_locals is not script
    if (Usage(code.parts).events and not assigns) or (runs_on_a_copy and _changes_variables(block)):
        raise NotImplementedError("eval() can assign only at top level, by code in the script")
    if runs_on_a_copy:
        given = {} if envir is None else dict(as_list(envir).items())
        layers = (
            {python_name(name): x for name, x in given.items()},
            *Environment.of_caller().layers,
        )
        script = dict(ChainMap(*map(dict, layers)))
    workspace = _workspace(script, packages)
    port = translate(deparse(block if show else n.Binary("<-", n.Name(_VALUE), block)), workspace)
    run_code(port.header.replace("from rstyle import *", ""), script)
    try:
        run_code(port.body, script)
    finally:
        for column in workspace.columns:  # The script would not know to let go of them.
            script.pop(workspace.spellings[column], None)
    return script.pop(_VALUE, None)


def _changes_variables(code: n.Block) -> bool:
    return bool(Usage(code.statements).events) or any(
        (isinstance(node, n.Binary) and node.op == "<<-")
        or (isinstance(node, n.Call) and node.name in ("assign", "remove", "rm"))
        for node in n.walk(code)
    )


def _workspace(script: Mapping[str, Any], packages: Sequence[str]) -> Workspace:
    workspace = Workspace(packages=list(packages), is_interactive=True)
    workspace.attached = [Attachment(label, 0) for label, _ in ATTACHED]
    workspace.adopt({name: script[name] for name in own_names(dict(script))})
    for spelling, name in script.get(R_NAMES, {}).items():
        workspace.spellings[name], workspace.names[spelling] = spelling, name
    return workspace


def run_code(code: str, script: dict[str, object]) -> None:
    """Run a port's code among these global variables."""
    # Headings and `Call:` lines come from the source, so it must be on record.
    name = f"<port {uuid.uuid4().hex}>"
    linecache.cache[name] = (len(code), None, (code + "\n").splitlines(keepends=True), name)
    exec(compile(code, name, "exec", dont_inherit=True), script)
