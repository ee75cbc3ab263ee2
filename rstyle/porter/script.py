"""A whole R script as Python."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rstyle.porter import ggplot, packages, tidyverse  # noqa: F401  (they register)
from rstyle.porter.analysis.facts import FUNCTION, UNKNOWN
from rstyle.porter.analysis.job import Job, Note, Problem
from rstyle.porter.analysis.naming import forwarded_parameters, variables_in
from rstyle.porter.analysis.scope import PRINT, Scope
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.analysis.visibility import only_commanded
from rstyle.porter.analysis.workspace import Workspace
from rstyle.porter.packages.emmeans import with_pairs_of_means
from rstyle.porter.rules import (  # noqa: F401  (they register)
    classes,
    columns,
    control,
    plotmath,
    session,
    special_calls,
    statements,
)
from rstyle.porter.rules.blocks import marked, ported
from rstyle.porter.sourcing import normalised, with_sourced_files
from rstyle.porter.writing.beside import beside
from rstyle.porter.writing.code import call, string
from rstyle.porter.writing.comments import Comments
from rstyle.porter.writing.wrapping import WIDTH, wrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import Script, parse_script

_QUOTING_R = ("#", "raise NotImplementedError(", "skip_plot(")


@dataclass(frozen=True)
class Piece:
    """The Python for one top-level statement, or for a comment or a blank line between them."""

    line: int
    """Where it starts in the R script."""
    code: str
    node: n.Node | None = None
    problems: tuple[Problem, ...] = ()
    source: str = ""
    """The R of the statement."""
    writes: Mapping[str, str] = field(default_factory=dict)
    """The Python name of each variable that it assigns or changes, by its R name."""


@dataclass(frozen=True)
class Port:
    """A ported script."""

    source: str
    header: str
    pieces: tuple[Piece, ...]
    notes: tuple[Note, ...] = ()

    @property
    def statements(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.node is not None]

    @property
    def problems(self) -> list[Problem]:
        return [problem for piece in self.pieces for problem in piece.problems]

    def messages(self) -> list[tuple[int, str]]:
        """What the user should be told, by the line of the script."""
        first_lines = ((each, each.source.partition("\n")[0]) for each in self.problems)
        unported = ((each.line, f"not ported: {each.reason}\n    {r}") for each, r in first_lines)
        notes = ((note.line, f"note: {note.text}") for note in self.notes)
        return sorted([*unported, *notes], key=lambda message: message[0])

    @property
    def body(self) -> str:
        return "\n".join(piece.code for piece in self.pieces).strip("\n")

    @property
    def code(self) -> str:
        return f"{self.header}\n\n{self.body}".rstrip() + "\n"

    def showing_r(self) -> "Port":
        """The same port, with each statement's R in a comment."""
        pieces = (
            replace(piece, code=beside(piece.code, piece.source))
            if piece.node is not None and not piece.code.split("\n")[-1].startswith(_QUOTING_R)
            else piece
            for piece in self.pieces
        )
        return replace(self, pieces=tuple(pieces))


def translate(text: str, workspace: Workspace | None = None, folder: Path = Path()) -> Port:
    """Port `text`, a script in `folder`. A notebook passes the `workspace` of its earlier cells."""
    text = normalised(text)
    expanded = with_sourced_files(text, folder)
    script = parse_script(expanded.text)
    comments = Comments(script.source, script.comments, expanded.inserted)
    scope = _top_level(script, comments, workspace or Workspace(), folder)
    pieces, end = [], 0
    for node in scope.job.statements:
        pieces += [*_gap(scope.job.comments, end, node.start), _piece(node, scope)]
        end = node.end
    pieces += _gap(scope.job.comments, end, len(script.source))
    return Port(text, _header(scope), tuple(pieces), tuple(sorted(scope.job.notes)))


def _top_level(script: Script, comments: Comments, workspace: Workspace, folder: Path) -> Scope:
    nodes = [simplified(node) for node in script.statements]
    nodes = with_pairs_of_means(nodes, workspace.packages)
    workspace.name_all(variables_in(nodes), kept=forwarded_parameters(nodes))
    job = Job(script.source, comments, workspace, nodes, folder)
    if not workspace.is_interactive:
        job.commanded = only_commanded(nodes)
    earlier = {workspace.names[each] for each in workspace.variables & workspace.names.keys()}
    usage = Usage(nodes)
    usage.allow_for(job.assigned_from_inside)
    facts = {
        name: FUNCTION if workspace.spellings[name] in workspace.callables else UNKNOWN
        for name in earlier
    }
    return Scope(job, usage, facts=facts, shared=earlier)


def _gap(comments: Comments, start: int, end: int) -> list[Piece]:
    lines = comments.between(start, end)
    first = comments.line_of(end) - len(lines)
    return [Piece(first + number, line) for number, line in enumerate(lines)]


def _piece(node: n.Node, scope: Scope) -> Piece:
    job = scope.job
    job.preamble, job.problems = [], []
    lines = ported(node, scope, PRINT)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile("\n".join(lines), "<port>", "exec", dont_inherit=True)
    except SyntaxError as error:
        job.problems = []
        lines = marked(node, f"Python cannot hold this statement ({error.msg})", scope, PRINT)
    code = "\n".join(part for line in [*job.preamble, *lines] for part in wrapped(line))
    line = job.comments.line_of(node.start)
    writes = {name: scope.spelling(name) for name in Usage([node]).events}
    return Piece(line, code, node, tuple(job.problems), job.source[node.start : node.end], writes)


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
    if not (pairs or scope.job.draws):
        return []
    return ["", *wrapped(f"{call(scope.ours('r_names'), *pairs)}  # as reports will spell them")]
