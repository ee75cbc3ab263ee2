"""Statements in sequence, each with its comments, and marked if it cannot be ported."""

from rstyle.porter.analysis.facts import FUNCTION, UNKNOWN
from rstyle.porter.analysis.job import Note, Problem
from rstyle.porter.analysis.plots import drawing_call, starts_a_page
from rstyle.porter.analysis.s3 import is_operator_method
from rstyle.porter.analysis.scope import DISCARD, Fate, Scope
from rstyle.porter.analysis.usage import Usage, definitions
from rstyle.porter.rules.dispatch import statement
from rstyle.porter.writing.code import Unportable, call, comment, indented, string
from rstyle.porter.writing.wrapping import WIDTH
from rstyle.syntax import nodes as n


def body_lines(node: n.Node, scope: Scope, fate: Fate) -> list[str]:
    """The body of a function, a loop or a branch, in braces or not."""
    comments = scope.job.comments
    if not isinstance(node, n.Block):
        return comments.between(node.start, node.start) + ported(node, scope, fate)
    lines, end = [], node.start
    for position, inner in enumerate(node.statements, 1):
        lines += comments.between(end, inner.start)
        lines += ported(inner, scope, fate if position == len(node.statements) else DISCARD)
        end = inner.end
    if not node.statements and fate.action == "assign":
        lines += statement(n.Constant("NULL"), scope, fate)
    text = "\n".join(lines + comments.between(end, node.end)).strip("\n")
    return text.split("\n") if text else []


def ported(node: n.Node, scope: Scope, fate: Fate) -> list[str]:
    """One statement, after any definitions that it needs and the comments from within it."""
    job, comments = scope.job, scope.job.comments
    outer, scope.hoisted, job.remarks = (scope.hoisted, job.remarks), [], []
    problems, notes = len(job.problems), len(job.notes)
    try:
        lines = _with_remarks(statement(node, scope, fate), job.remarks)
        job.notes += [Note(comments.line_of(node.start), text) for text in job.remarks]
        lines = [
            *scope.hoisted,
            *(comment(token.value) for token in comments.take(node.end)),
            *lines,
        ]
    except Unportable as refusal:
        del job.problems[problems:], job.notes[notes:]
        comments.take(node.end)
        lines = marked(node, str(refusal), scope, fate)
    scope.hoisted, job.remarks = outer
    if lines:
        lines[-1] += comments.trailing(node.end)
    return lines


def _with_remarks(lines: list[str], remarks: list[str]) -> list[str]:
    """A comment at the end of a short line, or else above the statement."""
    if not remarks:
        return lines
    text = comment("; ".join(remarks))
    fits = len(lines) == 1 and len(f"{lines[0]}  {text}") <= WIDTH
    return [f"{lines[0]}  {text}"] if fits else [text, *lines]


def marked(node: n.Node, reason: str, scope: Scope, fate: Fate) -> list[str]:
    """The R text, kept as comments, and a line that raises when reached, or for a plot warns."""
    job = scope.job
    plot = drawing_call(node, scope) if fate.action in ("discard", "print", "conclude") else None
    source = job.source[node.start : node.end]
    problem = Problem(job.comments.line_of(node.start), reason, source, is_plot=plot is not None)
    job.problems.append(problem)
    for name in Usage([node]).events:
        scope.define(name, UNKNOWN)
    message = string(f"line {problem.line} was not ported: {reason}")
    kept = [comment(f"NOT PORTED: {line}") for line in source.split("\n")]
    if function := _function_defined(node, scope):  # To define it is not yet to run it.
        head = f"def {scope.define(function, FUNCTION)}(*args, **kwargs):"
        return [*kept, head, *indented([f"raise NotImplementedError({message})"])]
    if plot is None:
        return [*kept, f"raise NotImplementedError({message})"]
    options = [] if starts_a_page(plot) else ["add=True"]
    return [*kept, call(scope.helper("skip_plot"), message, *options).text]


def _function_defined(node: n.Node, scope: Scope) -> str | None:
    """The name in `name <- function(...) ...`, unless R may call that function unasked."""
    methods = {each.name for of_generic in scope.job.methods.values() for each in of_generic}
    names = (name for name, _ in definitions([node]))
    return next(
        (name for name in names if name not in methods and not is_operator_method(name)), None
    )
