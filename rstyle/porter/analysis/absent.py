"""Where `$` may name something that is not there: it abbreviates a column, or R gives NULL.

The port gives that NULL only if the script goes on to show it. Elsewhere it raises, since the NULL
would vanish into a sum or a frame in silence. These are suspicions, which running then settles.
"""

import csv
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rstyle.porter.analysis.datasets import columns_of
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import COMPONENT, call_of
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
        case n.Index(target):
            return replace(node, target=showing_null(target, scope))
        case n.Binary(op, left, right) if op in _CELLWISE:
            return replace(node, left=showing_null(left, scope), right=showing_null(right, scope))
        case n.Call(function, [n.Argument(None, n.Node() as value) as first, *others]) if (
            node.name in _SHOWING and scope.provided(function) and all(arg.name for arg in others)
        ):
            return replace(node, args=(replace(first, value=showing_null(value, scope)), *others))
    return node


def _is_doubtful(target: n.Node, name: str, scope: Scope) -> bool:
    if classes := infer(target, scope).classes:
        return all(is_absent_in_r(kind, name) for kind in classes)
    columns = _likely_columns(target, scope, set())
    is_there = any(column.startswith(name) for column in columns)
    return bool(columns) and not is_there and name not in scope.job.given_names


def may_be_abbreviated(node: n.Member, scope: Scope) -> bool:
    """Whether the name is only the start of a column's, as in `Auto$cyl` or `anova(fit)$Pr`."""
    columns = _likely_columns(node.target, scope, set()) or _OF_ANOVA
    is_start = any(column.startswith(node.name) for column in columns)
    return is_start and node.name not in columns and node.name not in scope.job.given_names


def _likely_columns(frame: n.Node, scope: Scope, seen: set[str]) -> frozenset[str]:
    """Those of the file or data set that `frame` comes from or is called after, or its own."""
    match frame:
        case n.Name(name) if name not in seen:
            events = (scope.owner(name) or scope).usage.events.get(name, ())
            values = (event.value for event in events if event.value)
            seen.add(name)
            found = frozenset().union(*(_likely_columns(value, scope, seen) for value in values))
            dataset = None if found else scope.dataset(name)
            return (columns_of(dataset) if dataset else found) or frozenset()
        case n.Index(whole, [_, n.Argument(None, None)]) | n.Call(
            n.Name("na.omit" | "subset"), [n.Argument(_, n.Node() as whole), *_]
        ):
            return _likely_columns(whole, scope, seen)
        case n.Call(n.Name("read.csv"), [n.Argument(_, n.String(file)), *options]) if all(
            map(_keeps_heading, options)
        ):
            return _heading(found_file(file, scope.job.folder))
        case n.Call(n.Name("data.frame" | "list"), args) if all(arg.name for arg in args):
            return frozenset(str(arg.name) for arg in args)
    return frozenset()


def _keeps_heading(option: n.Argument) -> bool:
    is_true = option.value in (n.Constant("TRUE"), n.Name("T"))
    return is_true or option.name in ("na.strings", "stringsAsFactors")


def _heading(path: Path | None) -> frozenset[str]:
    """The names that `read.csv` will take from a file's first line."""
    if path is None or path.suffix != ".csv":
        return frozenset()
    with suppress(OSError, csv.Error), path.open(encoding="utf-8-sig", errors="replace") as file:
        return frozenset(syntactic_names(next(csv.reader([file.readline(_LONGEST_HEADING)]), [])))
    return frozenset()
