"""The report of `rstyle check`."""

import difflib
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rstyle.format.text import pad
from rstyle.porter.checking.running import Outcome
from rstyle.porter.checking.verdicts import Status, Verdict, lines_of

_MOST_LINES = 30
_MARGIN = " " * 6


def report(verdicts: Sequence[Verdict]) -> str:
    """A line for each statement, the details of each that disagrees, and the totals."""
    lines = []
    for verdict in verdicts:
        first_line = textwrap.shorten(verdict.source.partition("\n")[0], 200)[:62]
        lines.append(f"{verdict.piece.line:4}  {verdict.status.value:10}  {first_line}")
        lines += [(_MARGIN + line).rstrip() for line in details(verdict)]
    counts = Counter(verdict.status for verdict in verdicts)
    others = [
        f"{status.value}: {counts[status]}"
        for status in Status
        if counts[status] and status is not Status.AGREES
    ]
    total = f"{counts[Status.AGREES]} of {len(verdicts)} statements agree"
    return "\n".join([*lines, "", total + (f" ({', '.join(others)})" if others else "")])


def details(verdict: Verdict) -> list[str]:
    match verdict.status:
        case Status.AGREES:
            return []
        case Status.BOTH_FAIL:
            return verdict.r.error.splitlines()
        case Status.FOLLOWS:
            return [f"it depends on line {verdict.cause}, which failed"]
        case Status.UNPORTED | Status.RAISES:
            return verdict.python.error.removeprefix("NotImplementedError: ").splitlines()
    return side_by_side(_shown(verdict.r), _shown(verdict.python))


def _shown(outcome: Outcome) -> list[str]:
    return [line.expandtabs() for line in lines_of(outcome.output) + outcome.error.splitlines()]


def side_by_side(r: list[str], python: list[str]) -> list[str]:
    """The lines that differ, with one line of context, R's on the left.

    >>> print(*side_by_side(["a", "[1] 2"], ["a", "[1] 3"]), sep="\\n")
    R       Python
    a       a
    [1] 2 | [1] 3
    """
    rows = [("R", " ", "Python")]
    for group in difflib.SequenceMatcher(None, r, python).get_grouped_opcodes(1):
        for change, i, i_end, j, j_end in group:
            pairs = zip_longest(r[i:i_end], python[j:j_end], fillvalue="")
            rows += [(left, " " if change == "equal" else "|", right) for left, right in pairs]
    shown = rows[: _MOST_LINES + 1]
    width = max(len(left) for left, _, _ in shown)
    lines = [f"{pad(left, width, 'left')} {sign} {right}" for left, sign, right in shown]
    return lines + [f"... and {len(rows) - len(shown)} more lines"] * (len(rows) > len(shown))
