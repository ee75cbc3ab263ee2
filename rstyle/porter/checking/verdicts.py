"""Judges each statement, and traces a failure's consequences back to it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from rstyle.porter.analysis import library
from rstyle.porter.analysis.usage import Usage, root_variable
from rstyle.porter.checking.running import Outcome
from rstyle.porter.script import Piece, Port
from rstyle.syntax import nodes as n

# State that statements share without a variable for it.
_STREAM, _PLOT, _ATTACHED = "the random stream", "the plot", "the search path"


class Status(Enum):
    AGREES = "agrees"
    BOTH_FAIL = "both fail"
    DIFFERS = "differs"
    RAISES = "raises"
    UNPORTED = "not ported"
    FOLLOWS = "follows"
    """It disagrees, but uses what an earlier failure left wrong."""


@dataclass(frozen=True)
class Verdict:
    piece: Piece
    source: str
    status: Status
    r: Outcome
    python: Outcome
    cause: int | None = None
    """The line of the earlier failure."""


def lines_of(output: str) -> list[str]:
    """What is compared: the lines, without the blanks that end them."""
    return [line.rstrip() for line in output.splitlines()]


def judge(port: Port, in_r: Iterable[Outcome], in_python: Iterable[Outcome]) -> list[Verdict]:
    spoiled: dict[str, int] = {}
    verdicts = []
    pieces = [(piece, piece.node) for piece in port.pieces if piece.node is not None]
    for (piece, node), r, python in zip(pieces, in_r, in_python):
        reads, writes = _touched(node, piece.code, r, python)
        cause = min((spoiled[name] for name in reads & spoiled.keys()), default=None)
        status = _status(r, python, cause)
        if cause is not None or (python.error and not r.error):
            spoiled |= dict.fromkeys(writes, cause or piece.line)
        else:
            spoiled = {name: line for name, line in spoiled.items() if name not in writes}
        source = port.source[node.start : node.end]
        verdicts.append(Verdict(piece, source, status, r, python, cause))
    return verdicts


def _status(r: Outcome, python: Outcome, cause: int | None) -> Status:
    is_unported = python.error.startswith("NotImplementedError: line")
    if (
        lines_of(r.output) == lines_of(python.output)
        and bool(r.error) == bool(python.error)
        and not is_unported
    ):
        return Status.BOTH_FAIL if r.error else Status.AGREES
    if is_unported and "was not ported" in python.error and cause is None:
        return Status.UNPORTED
    if cause is not None:
        return Status.FOLLOWS
    return Status.RAISES if python.error and not r.error else Status.DIFFERS


def _touched(node: n.Node, code: str, r: Outcome, python: Outcome) -> tuple[set[str], set[str]]:
    """What a statement depends on, and what it leaves behind."""
    events = Usage([node]).events
    parts = list(n.walk(node))
    targets = {
        id(part.left) for part in parts if isinstance(part, n.Binary) and part.op in ("<-", "=")
    }
    reads = {part.name for part in parts if isinstance(part, n.Name) and id(part) not in targets}
    writes = set(events) | {
        root_variable(part.left) or ""
        for part in parts
        if isinstance(part, n.Binary) and part.op == "<<-"
    }
    called = {part.name for part in parts if isinstance(part, n.Call) and part.name}
    if r.drew:
        writes.add(_STREAM)
        reads |= set() if "set.seed" in called else {_STREAM}
    if called & {"attach", "library", "require", "load", "source", "data"} and python.error:
        writes.add(_ATTACHED)
    fetched = re.findall(r'= attached\("(.+)"\)', code)
    writes.update(fetched)
    if fetched or python.error.startswith("NameError") or "not found" in python.error:
        reads.add(_ATTACHED)
    if python.error and any(map(_may_draw, called)):
        writes.add(_PLOT)
        reads |= (
            {_PLOT}
            if "plot" in python.error.lower() and "not ported" not in python.error
            else set()
        )
    return reads, writes


def _may_draw(name: str) -> bool:
    provided = library.function(name)
    return provided is None or provided.area == "graphics" or name == "plot"
