"""A whole R script as Python."""

import warnings
from dataclasses import dataclass

from rstyle.errors import RError
from rstyle.porter import tidyverse  # noqa: F401  (it registers)
from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.scope import PRINT, Job, Problem, Scope, Workspace
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.analysis.visibility import only_commanded
from rstyle.porter.rules import columns, special_calls, statements  # noqa: F401  (they register)
from rstyle.porter.rules.blocks import ported
from rstyle.porter.writing.code import call, string
from rstyle.porter.writing.comments import Comments
from rstyle.porter.writing.wrapping import WIDTH, wrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import Script, parse_script


@dataclass(frozen=True)
class Piece:
    """The Python for one top-level statement, or for a comment or a blank line between them."""

    line: int
    """Where it starts in the R script."""
    code: str
    node: n.Node | None = None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Port:
    """A ported script."""

    source: str
    header: str
    pieces: tuple[Piece, ...]

    @property
    def problems(self) -> list[Problem]:
        return [problem for piece in self.pieces for problem in piece.problems]

    @property
    def body(self) -> str:
        return "\n".join(piece.code for piece in self.pieces).strip("\n")

    @property
    def code(self) -> str:
        return f"{self.header}\n\n{self.body}".rstrip() + "\n"


def translate(text: str, workspace: Workspace | None = None) -> Port:
    """Port `text`. A notebook passes the `workspace` that its earlier cells left."""
    script = parse_script(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    scope = _top_level(script, workspace or Workspace())
    pieces, end = [], 0
    for node in scope.job.statements:
        pieces += [*_gap(scope.job.comments, end, node.start), _piece(node, scope)]
        end = node.end
    pieces += _gap(scope.job.comments, end, len(script.source))
    return Port(script.source, _header(scope), tuple(pieces))


def _top_level(script: Script, workspace: Workspace) -> Scope:
    nodes = [simplified(node) for node in script.statements]
    workspace.name_all(_variables(nodes))
    job = Job(script.source, Comments(script.source, script.comments), workspace, nodes)
    if not workspace.is_interactive:
        job.commanded = only_commanded(nodes)
    earlier = {workspace.names[each] for each in workspace.variables & workspace.names.keys()}
    return Scope(job, Usage(nodes), facts=dict.fromkeys(earlier, UNKNOWN), shared=earlier)


def _variables(nodes: list[n.Node]) -> list[str]:
    """Every name that may be a variable."""
    names = []
    for node in (each for statement in nodes for each in n.walk(statement)):
        if isinstance(node, n.Function):
            names += [str(param.name) for param in node.params]
        elif isinstance(node, n.Name | n.For):
            names.append(node.name if isinstance(node, n.Name) else node.variable)
    return list(dict.fromkeys(names))


def _gap(comments: Comments, start: int, end: int) -> list[Piece]:
    lines = comments.between(start, end)
    first = comments.line_of(end) - len(lines)
    return [Piece(first + number, line) for number, line in enumerate(lines)]


def _piece(node: n.Node, scope: Scope) -> Piece:
    job = scope.job
    job.preamble, job.problems = [], []
    lines = ported(node, scope, PRINT)
    code = "\n".join(part for line in [*job.preamble, *lines] for part in wrapped(line))
    line = job.comments.line_of(node.start)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "<port>", "exec", dont_inherit=True)
    except SyntaxError as error:
        raise RError(f"line {line}: Python cannot hold this statement ({error.msg})") from None
    return Piece(line, code, node, tuple(job.problems))


def _header(scope: Scope) -> str:
    declaration = _declared_names(scope)
    lines = [*(f"import {module}" for module in sorted(scope.job.modules)), "from rstyle import *"]
    for module, names in sorted(scope.job.imports.items()):
        opening, listed = f"from {module} import ", ", ".join(sorted(names))
        fits = len(opening + listed) <= WIDTH
        lines += [opening + listed] if fits else wrapped(f"{opening}({listed})")
    return "\n".join(lines + declaration)


def _declared_names(scope: Scope) -> list[str]:
    """Tell rstyle R's spelling of each variable that a report may show or a formula look for."""
    wanted = scope.job.labelled & scope.job.bound
    pairs = [
        f"{spelling}={string(name)}"
        for name, spelling in scope.workspace.spellings.items()
        if name in wanted and spelling != name
    ]
    if not pairs:
        return []
    return ["", *wrapped(f"{call(scope.ours('r_names'), *pairs)}  # as reports will spell them")]
