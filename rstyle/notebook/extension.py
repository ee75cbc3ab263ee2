"""What `%load_ext rstyle` adds to IPython: R's printing of plain numbers, hints and `%%port`."""

import sys
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.notebook.habits import hints
from rstyle.objects import report
from rstyle.porter.analysis import library
from rstyle.porter.analysis.workspace import Workspace
from rstyle.porter.script import Port, translate
from rstyle.porter.variables import own_names

_NUMBERS = (int, float, np.bool_, np.integer, np.floating)


def load_ipython_extension(shell: Any) -> None:
    """Called by `%load_ext rstyle`."""
    formatter = shell.display_formatter.formatters["text/plain"]
    for number in _NUMBERS:
        formatter.for_type(number, _print_number)
    formatter.singleton_printers |= {id(True): _print_number, id(False): _print_number}
    workspace = Workspace(is_interactive=True)

    def port(line: str, cell: str) -> None:
        """Show the Python for the R in this cell, and run it."""
        _port_cell(shell, workspace, cell)

    shell.register_magic_function(port, "cell")
    shell.events.register("post_run_cell", _hint_at_habits)


def _hint_at_habits(result: Any) -> None:
    error, cell = result.error_before_exec or result.error_in_exec, result.info.raw_cell
    if error is not None and not cell.startswith("%%"):
        for hint in hints(cell, error):
            print(f"Hint: {hint}", file=sys.stderr)


def _print_number(value: object, printer: Any, cycle: bool) -> None:
    """Only a number that is the cell's whole value: one inside a list or a dict stays Python's."""
    printer.text(report(value) if len(printer.stack) == 1 else repr(value))


def _port_cell(shell: Any, workspace: Workspace, cell: str) -> None:
    from IPython.core.error import UsageError
    from IPython.display import Code, display

    script = shell.user_ns
    workspace.adopt({name: script[name] for name in own_names(script)})
    try:
        port = translate(cell, workspace)
    except RError as error:
        raise UsageError(str(error)) from None
    display(Code(port.body, language="python"))
    for line, message in port.messages():
        print(f"line {line}: {message}", file=sys.stderr)
    _prepare(port, script)
    # IPython keeps the source on record under this name, for tracebacks, headings and labels.
    name = shell.compile.cache(port.body + "\n")
    exec(compile(port.body + "\n", name, "exec", dont_inherit=True), script)


def _prepare(port: Port, script: dict[str, Any]) -> None:
    """Run the port's header, but let no import replace a variable of the user's."""
    for name, value in library.exported().items():
        script.setdefault(name, value)
    exec(port.header.replace("from rstyle import *", ""), script)
