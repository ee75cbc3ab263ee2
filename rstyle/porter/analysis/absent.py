"""Where `$` may name something that is not there: it abbreviates a column, or R gives NULL.

The port gives that NULL only if the script goes on to show it. Elsewhere it raises, since the NULL
would vanish into a sum or a frame in silence. These are suspicions, which running then settles.
"""

import csv
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rstyle.porter.analysis.datasets import columns_of
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import COMPONENT, call_of, is_assignment
from rstyle.porter.recorded.components import is_absent_in_r
from rstyle.porter.sourcing import found_file
from rstyle.syntax import nodes as n
from rstyle.syntax.names import syntactic_names, words
from rstyle.syntax.operators import COMPARISONS

# Given NULL, each gives something that nobody would take for an answer.
_SHOWING = words("""
    abs class colnames dim exp head length levels log max mean median min names ncol nrow print
    range round rownames sort sqrt str summary table tail typeof unique which which.max which.min
""")
_OF_ANOVA = frozenset({"F value", "Mean Sq", "Pr(>F)", "Sum Sq"})
_KEEPING_COLUMNS = words("arrange as.data.frame filter head na.omit subset tail unique")
_SEPARATORS = {"read.csv": ",", "read.csv2": ";", "read.delim": "\t", "read.table": " "}
_LEAVING_HEADING = words("as.is colClasses dec na.strings nrows stringsAsFactors")
_TABLES = (".csv", ".dat", ".data", ".tsv", ".txt")
_LONGEST_HEADING = 10_000
_CELLWISE = COMPARISONS | words("+ - * / ^")


def showing_null(node: n.Node, scope: Scope) -> n.Node:
    """A value that is about to be printed, with each such `$` made to give NULL."""
    match node:
        case n.Member(target, name, "$") if _is_doubtful(target, name, scope):
            scope.job.note(f"R gives NULL, if there is no '{name}'")
            return call_of(COMPONENT, target, n.String(name))
        case n.Paren(inner):
            return replace(node, inner=showing_null(inner, scope))
        case n.Index(target, args):
            target = showing_null(target, scope)
            if target != node.target:  # Whatever its subscripts are, that NULL stays NULL.
                args = tuple(
                    replace(x, value=x.value and showing_null(x.value, scope)) for x in args
                )
            return replace(node, target=target, args=args)
        case n.Binary(op, left, right) if op in _CELLWISE:
            return replace(node, left=showing_null(left, scope), right=showing_null(right, scope))
        case n.Call(function, [n.Argument(None, n.Node() as value) as first, *others]) if (
            node.name in _SHOWING and scope.provided(function) and all(arg.name for arg in others)
        ):
            return replace(node, args=(replace(first, value=showing_null(value, scope)), *others))
    return node


def is_only_shown(name: str, scope: Scope) -> bool:
    """Whether the script does nothing with a variable but assign it and print it."""
    job = scope.job
    harmless = [
        *job.statements,
        *(x.left for x in job.nodes if isinstance(x, n.Binary) and is_assignment(x)),
    ]
    harmless += [x.function for x in job.nodes if isinstance(x, n.Call)]
    uses = {id(node) for node in job.nodes if node == n.Name(name)}
    return not scope.workspace.is_interactive and uses <= set(map(id, harmless))


def _is_doubtful(target: n.Node, name: str, scope: Scope) -> bool:
    if classes := infer(target, scope).classes:
        return all(is_absent_in_r(kind, name) for kind in classes)
    columns, given = likely_columns(target, scope, set()), scope.job.given_names
    if name in given or any(column.startswith(name) for column in columns):
        return False
    return bool(columns) or name.lower() in map(str.lower, given)


def may_be_abbreviated(node: n.Member, scope: Scope) -> bool:
    """Whether the name is only the start of a column's, as in `Auto$cyl` or `anova(fit)$Pr`."""
    columns = likely_columns(node.target, scope, set())
    if not columns:  # `d$x1` is no abbreviation of `x10`.
        is_likely = Form.FRAME in infer(node.target, scope).form and not node.name[-1:].isdigit()
        columns = _OF_ANOVA.union(scope.job.whole_columns if is_likely else ())
    is_start = any(column.startswith(node.name) for column in columns)
    is_made = node.name in scope.job.given_names and not _is_assigned_from_itself(node, scope)
    return is_start and node.name not in columns and not is_made


def _is_assigned_from_itself(column: n.Member, scope: Scope) -> bool:
    """Whether `d$cyl <- factor(d$cyl)` reads the abbreviation before it makes a column of it."""
    steps = (x for x in scope.job.nodes if isinstance(x, n.Binary) and is_assignment(x))
    first = next((step for step in steps if step.left == column), None)
    return first is not None and column.start < first.end


def likely_columns(frame: n.Node, scope: Scope, seen: set[str]) -> frozenset[str]:
    """Those of the file or data set that `frame` comes from or is called after, or its own."""
    match frame:
        case n.Name(name) if name not in seen:
            events = (scope.owner(name) or scope).usage.events.get(name, ())
            values = (event.value for event in events if event.value)
            seen.add(name)
            found = frozenset().union(*(likely_columns(value, scope, seen) for value in values))
            dataset = None if found else scope.dataset(name)
            return (columns_of(dataset) if dataset else found) or frozenset()
        case n.Index(whole, _, False):
            return likely_columns(whole, scope, seen)
        case n.Call(args=[n.Argument(_, n.Node() as whole), *_]) if frame.name in _KEEPING_COLUMNS:
            return likely_columns(whole, scope, seen)
        case n.Call(args=[n.Argument(_, n.String(file)), *options]) if frame.name in _SEPARATORS:
            separator = _separator_of_heading(str(frame.name), options)
            path = found_file(file, scope.job.folder)
            return _heading(path, separator) if path and separator else frozenset()
        case n.Call(n.Name("data.frame" | "list"), args) if all(arg.name for arg in args):
            return frozenset(str(arg.name) for arg in args)
    return frozenset()


def _separator_of_heading(reader: str, options: Sequence[n.Argument]) -> str | None:
    """What parts the names in a file's first line, if that is where they come from."""
    separator, has_heading = _SEPARATORS[reader], reader != "read.table"
    for option in options:
        match option:
            case n.Argument("sep", n.String(text)) if len(text) <= 1:
                separator = text or " "
            case n.Argument(name, n.Constant("TRUE") | n.Name("T")):
                has_heading |= "header".startswith(name or "")
            case _ if option.name not in _LEAVING_HEADING:
                return None
    return separator if has_heading else None


def _heading(path: Path, separator: str) -> frozenset[str]:
    """The names that a reader will take from a file's first line."""
    if path.suffix.lower() not in _TABLES:
        return frozenset()
    with suppress(OSError, csv.Error), path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = file.read(_LONGEST_HEADING).splitlines(keepends=True)
        lines = [" ".join(line.split()) for line in lines] if separator == " " else lines
        return frozenset(syntactic_names(next(csv.reader(lines, delimiter=separator), [])))
    return frozenset()
