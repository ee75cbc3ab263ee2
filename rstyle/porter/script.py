"""A whole R script as Python."""

from dataclasses import dataclass

from rstyle.errors import RError
from rstyle.porter import columns, special_calls, statements  # noqa: F401  (they register)
from rstyle.porter.blocks import ported
from rstyle.porter.code import call, string
from rstyle.porter.comments import Comments
from rstyle.porter.facts import UNKNOWN
from rstyle.porter.scope import PRINT, Job, Problem, Scope, Workspace
from rstyle.porter.simplify import simplified
from rstyle.porter.usage import Usage, containers
from rstyle.porter.visibility import only_commanded
from rstyle.porter.wrapping import wrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import parse_script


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
    nodes = [simplified(node) for node in script.statements]
    comments = Comments(script.source, script.comments)
    job = Job(script.source, comments, workspace or Workspace(), nodes)
    job.workspace.name_all(_variables(nodes))
    if not job.workspace.is_interactive:
        job.commanded = only_commanded(nodes)
    job.containers = {name for node in nodes for name in containers(node)}
    job.attaches = any(isinstance(node, n.Call) and node.name == "attach" for node in nodes)
    scope = Scope(job, Usage(nodes))
    scope.shared = {
        name
        for spelling, name in job.workspace.names.items()
        if spelling in job.workspace.variables
    }
    scope.facts = dict.fromkeys(scope.shared, UNKNOWN)
    pieces, end = [], 0
    for node in nodes:
        pieces += _gap(comments, end, node.start)
        pieces.append(_piece(node, scope))
        end = node.end
    pieces += _gap(comments, end, len(script.source))
    return Port(script.source, _header(scope), tuple(pieces))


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
        compile(code, "<port>", "exec", dont_inherit=True)
    except SyntaxError as error:
        raise RError(f"line {line}: Python cannot hold this statement ({error.msg})") from None
    return Piece(line, code, node, tuple(job.problems))


def _header(scope: Scope) -> str:
    spellings = scope.workspace.spellings
    renamed = [
        name
        for name in spellings
        if name in scope.job.labelled & scope.job.bound and spellings[name] != name
    ]
    lines = []
    if renamed:
        declared = call(
            scope.ours("r_names"), *(f"{spellings[name]}={string(name)}" for name in renamed)
        )
        lines = ["", *wrapped(f"{declared}  # as reports will spell them")]
    imports = ["import rstyle"] * scope.job.uses_package_name + ["from rstyle import *"]
    if scope.job.helpers:
        helpers = ", ".join(sorted(scope.job.helpers))
        lines_of_import = wrapped(f"from rstyle.porter.support import ({helpers})")
        imports += (
            lines_of_import
            if len(lines_of_import) > 1
            else [f"from rstyle.porter.support import {helpers}"]
        )
    return "\n".join(imports + lines)
