"""Statements in sequence, each with its comments, and marked if it cannot be ported."""

from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.job import Problem
from rstyle.porter.analysis.plots import drawing_call, starts_a_page
from rstyle.porter.analysis.scope import DISCARD, Fate, Scope
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.rules.dispatch import statement
from rstyle.porter.writing.code import Unportable, call, comment, string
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
    comments = scope.job.comments
    outer, scope.hoisted = scope.hoisted, []
    problems = len(scope.job.problems)
    try:
        lines = statement(node, scope, fate)
        lines = [
            *scope.hoisted,
            *(comment(token.value) for token in comments.take(node.end)),
            *lines,
        ]
    except Unportable as refusal:
        del scope.job.problems[problems:]
        comments.take(node.end)
        lines = _marked(node, str(refusal), scope, fate)
    scope.hoisted = outer
    if lines:
        lines[-1] += comments.trailing(node.end)
    return lines


def _marked(node: n.Node, reason: str, scope: Scope, fate: Fate) -> list[str]:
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
    if plot is None:
        return [*kept, f"raise NotImplementedError({message})"]
    options = [] if starts_a_page(plot) else ["add=True"]
    return [*kept, call(scope.helper("skip_plot"), message, *options).text]
