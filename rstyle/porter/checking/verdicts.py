"""Judges each statement, and traces a failure's consequences back to it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from rstyle.porter.analysis import library
from rstyle.porter.analysis.tree import OuterAssignment
from rstyle.porter.analysis.usage import root_variable
from rstyle.porter.checking.rounding import differ_by_rounding
from rstyle.porter.checking.running import Outcome
from rstyle.porter.script import Piece, Port
from rstyle.syntax import nodes as n

# State that statements share without a variable for it.
_STREAM, _PLOT, _ATTACHED = "the random stream", "the plot", "the search path"


class Status(Enum):
    AGREES = "agrees"
    ROUNDING = "rounding"
    """It differs only in numbers that are rounding noise."""
    BOTH_FAIL = "both fail"
    R_FAILS = "R fails"
    NO_PLOT = "no plot"
    """It prints the same, but its plot was not ported."""
    DIFFERS = "differs"
    RAISES = "raises"
    UNPORTED = "not ported"
    FOLLOWS = "follows"
    """It disagrees, but uses what an earlier failure left wrong."""


AGREEING = frozenset({Status.AGREES, Status.ROUNDING})
NOT_COUNTED = frozenset({Status.BOTH_FAIL, Status.R_FAILS})
"""Where R gives no answer, there is none to agree with."""


@dataclass(frozen=True)
class Verdict:
    piece: Piece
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
    for piece, r, python in zip(port.statements, in_r, in_python):
        reads, writes = _touched(piece, r, python)
        cause = min((spoiled[name] for name in reads & spoiled.keys()), default=None)
        status = _status(r, python, cause)
        if r.error and not python.error and not r.drew:
            pass  # What the port did has been undone.
        elif cause is not None or bool(python.error) != bool(r.error):
            spoiled |= dict.fromkeys(writes, cause or piece.line)
        else:
            spoiled = {name: line for name, line in spoiled.items() if name not in writes}
        verdicts.append(Verdict(piece, status, r, python, cause))
    return verdicts


def _status(r: Outcome, python: Outcome, cause: int | None) -> Status:
    if r.error:
        return Status.BOTH_FAIL if python.error else Status.R_FAILS
    if not python.error and lines_of(r.output) == lines_of(python.output):
        return Status.NO_PLOT if python.skipped_plots else Status.AGREES
    if not python.error and differ_by_rounding(r.output, python.output):
        return Status.ROUNDING
    if cause is not None:
        return Status.FOLLOWS
    if python.error.startswith("NotImplementedError: line"):
        return Status.UNPORTED
    return Status.RAISES if python.error else Status.DIFFERS


def _touched(piece: Piece, r: Outcome, python: Outcome) -> tuple[set[str], set[str]]:
    """What a statement depends on, and what it leaves behind."""
    assert piece.node is not None
    parts = list(n.walk(piece.node))
    targets = {
        id(part.left) for part in parts if isinstance(part, n.Binary) and part.op in ("<-", "=")
    }
    reads = {part.name for part in parts if isinstance(part, n.Name) and id(part) not in targets}
    outer = (part.left for part in parts if isinstance(part, OuterAssignment))
    writes = {*piece.writes, *(root_variable(target) or "" for target in outer)}
    called = {part.name for part in parts if isinstance(part, n.Call) and part.name}
    if r.drew:
        writes.add(_STREAM)
        reads |= set() if "set.seed" in called else {_STREAM}
    if called & {"attach", "load", "source"} and python.error:
        writes.add(_ATTACHED)
    fetched = re.findall(r'= attached\("(.+)"\)', piece.code)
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
