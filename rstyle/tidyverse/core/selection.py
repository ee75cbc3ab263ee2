"""tidyselect: the language in which columns are chosen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rstyle.errors import RError
from rstyle.objects import Frame, as_vector
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.expressions import (
    VALUE,
    Expression,
    as_function,
    is_lambda,
    read_arguments,
    rewritten,
)
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.tibble import grouping_of, position_of
from rstyle.tidyverse.core.typing import SelectionLike

Chosen = dict[str, str]
"""The columns in the order of their choosing, each with the name that it is to have."""


@dataclass(frozen=True)
class Selector:
    """What `starts_with` and its kin return: a rule that finds some of a frame's columns."""

    find: Callable[[Frame], Iterable[str]]


def selected(
    frame: Frame, unnamed: Iterable[SelectionLike], named: Mapping[str, SelectionLike] | None = None
) -> Chosen:
    """The columns that some arguments choose together."""
    return _union(frame, read_arguments(unnamed, named or {}, frame.columns))


def selected_names(frame: Frame, *selections: SelectionLike) -> list[str]:
    """The columns that are chosen, where they cannot be renamed."""
    chosen = selected(frame, selections)
    if any(old != new for old, new in chosen.items()):
        raise RError("columns cannot be renamed here; use rename()")
    return list(chosen)


def selected_name(frame: Frame, selection: SelectionLike, argument: str) -> str:
    """The one column that is chosen."""
    names = selected_names(frame, selection)
    if len(names) != 1:
        raise RError(f"'{argument}' must choose one column, not {len(names)}")
    return names[0]


def groups_for(frame: Frame, by: SelectionLike) -> Groups:
    """The frame's own groups, or those of a verb's `_by`, which come in order of appearance."""
    if by is None:
        return Groups.of(frame)
    if grouping_of(frame):
        raise RError("'_by' cannot be given for grouped data; ungroup() it first")
    return Groups.by(frame, selected_names(frame, by), sort=False)


def selected_by(frame: Frame, code: Expression) -> Chosen:
    """The columns that one argument chooses."""

    def part(node: n.Node) -> Chosen:
        return selected_by(frame, code.with_node(node))

    match code.node:
        case n.Paren(inner):
            return part(inner)
        case n.Name(name) if name in frame.columns:
            return {name: name}
        case n.Call(args=args) if code.node.name in ("c", "vars"):
            parts = [
                Expression(arg.value, code.source, code.environment, code.bindings, arg.name)
                for arg in args
                if arg.value is not None
            ]
            return _union(frame, parts)
        case n.Unary("-" | "!", operand):
            excluded = part(operand)
            return _unchanged(name for name in frame.columns if name not in excluded)
        case n.Binary(":", n.Unary("-", first), n.Unary("-", last)):
            return part(n.Unary("-", n.Binary(":", first, last)))
        case n.Binary(":", left, right):
            return _between(frame, part(left), part(right))
        case n.Binary("|", left, right):
            return part(left) | part(right)
        case n.Binary("&", left, right):
            second = part(right)
            return {old: new for old, new in part(left).items() if old in second}
    return _of_value(frame, code)


def _union(frame: Frame, parts: Sequence[Expression]) -> Chosen:
    """A part with a minus removes columns: if it comes first, from all of them."""
    chosen: Chosen = {}
    for position, code in enumerate(parts):
        found = selected_by(frame, code)
        if _is_removal(code):
            start = chosen if position else found
            chosen = {old: new for old, new in start.items() if old in found}
        elif code.name:
            suffixes = [""] if len(found) == 1 else range(1, len(found) + 1)
            chosen |= {old: f"{code.name}{suffix}" for old, suffix in zip(found, suffixes)}
        else:
            chosen |= {
                old: chosen.get(old, new) if new == old else new for old, new in found.items()
            }
    return chosen


def _is_removal(code: Expression) -> bool:
    node = code.node.left if isinstance(code.node, n.Binary) and code.node.op == ":" else code.node
    given = code.bindings[VALUE.name] if node is VALUE else None
    return (isinstance(node, n.Unary) and node.op == "-") or (type(given) is int and given < 0)


def _between(frame: Frame, *ends: Chosen) -> Chosen:
    if any(len(end) != 1 for end in ends):
        raise RError("each end of a range of columns must be one column")
    first, last = (position_of(frame, *end) for end in ends)
    step = 1 if last >= first else -1
    return _unchanged(frame.columns[j] for j in range(first, last + step, step))


def _of_value(frame: Frame, code: Expression) -> Chosen:
    node = rewritten(code.node, lambda part: as_function(part) if is_lambda(part) else None)  # type: ignore[arg-type]
    try:
        value = code.with_node(node).value()
    except RError:
        if isinstance(node, n.Name):
            position_of(frame, node.name)
        raise
    if isinstance(value, Selector):
        found = value.find(frame)
        return found if isinstance(found, dict) else _unchanged(found)
    if node is VALUE and isinstance(value, list | tuple):
        return selected(frame, value)
    if callable(value):
        if isinstance(node, n.Name) and node is not VALUE and not node.name.startswith("is."):
            position_of(frame, node.name)
        raise RError("to choose columns with a function, put it inside where()")
    return named_by_values(frame, value)


def named_by_values(frame: Frame, value: object) -> Chosen:
    """The columns that a vector of names, or of positions from 1, chooses."""
    vector = as_vector(value, "a selection")
    if vector.kind == "character":
        names = [frame.columns[position_of(frame, name)] for name in vector.values]
    elif vector.kind == "logical" and len(vector):
        raise RError("columns are chosen by name or position, not by TRUE or FALSE; use which()")
    else:
        names = list(frame.r(drop=False)[[], value].columns) if len(vector) else []
    labels = [""] * len(names) if vector.names is None else vector.names
    return {name: label or name for name, label in zip(names, labels)}


def _unchanged(names: Iterable[str]) -> Chosen:
    return {name: name for name in names}
