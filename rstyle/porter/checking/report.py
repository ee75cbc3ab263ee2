"""The report of `rstyle check`."""

import difflib
import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rstyle.format.text import pad
from rstyle.porter.checking.running import Outcome
from rstyle.porter.checking.scripts import Checked, count_verdicts
from rstyle.porter.checking.verdicts import AGREEING, NOT_COUNTED, Status, Verdict, lines_of

_MOST_LINES = 30
_MARGIN = " " * 6


def report(script: Checked) -> str:
    """A line for each statement, the details of each that disagrees, and the totals."""
    lines = []
    for verdict in script.verdicts:
        first_line = textwrap.shorten(verdict.piece.source.partition("\n")[0], 200)[:62]
        lines.append(f"{verdict.piece.line:4}  {verdict.status.value:10}  {first_line}")
        lines += [(_MARGIN + line).rstrip() for line in details(verdict)]
    return "\n".join([*lines, "", outline(script)])


def outline(script: Checked) -> str:
    """One line on a whole script."""
    stopped = f"; R stopped before the last {script.unreached}" if script.unreached else ""
    return script.error or _statements_line(count_verdicts([script])) + stopped


def totals(scripts: Sequence[Checked]) -> str:
    agreeing = sum(script.agrees for script in scripts)
    return (
        f"{agreeing} of {len(scripts)} scripts agree\n{_statements_line(count_verdicts(scripts))}"
    )


def _statements_line(counts: Counter[Status]) -> str:
    agreeing, counted = _agreeing_and_counted(counts)
    others = [
        f"{status.value}: {counts[status]}"
        for status in Status
        if counts[status] and status is not Status.AGREES
    ]
    return f"{agreeing} of {counted} statements agree" + bool(others) * f" ({', '.join(others)})"


def _agreeing_and_counted(counts: Counter[Status]) -> tuple[int, int]:
    failed_in_r = sum(counts[status] for status in NOT_COUNTED)
    return sum(counts[status] for status in AGREEING), counts.total() - failed_in_r


def as_json(scripts: Sequence[Checked]) -> str:
    counts = count_verdicts(scripts)
    agreeing, counted = _agreeing_and_counted(counts)
    summed = {
        "scripts": len(scripts),
        "scripts_agreeing": sum(script.agrees for script in scripts),
        "statements": counted,
        "statements_agreeing": agreeing,
        "verdicts": {status.value: counts[status] for status in Status},
    }
    return json.dumps({"totals": summed, "scripts": list(map(_script_record, scripts))}, indent=1)


def _script_record(script: Checked) -> dict[str, object]:
    statements = [
        {
            "line": verdict.piece.line,
            "source": verdict.piece.source,
            "verdict": verdict.status.value,
            "details": details(verdict),
        }
        for verdict in script.verdicts
    ]
    return {
        "path": str(script.path),
        "agrees": script.agrees,
        "error": script.error or None,
        "unreached": script.unreached,
        "statements": statements,
    }


def details(verdict: Verdict) -> list[str]:
    match verdict.status:
        case Status.AGREES:
            return []
        case Status.NO_PLOT:
            return list(verdict.python.skipped_plots)
        case Status.BOTH_FAIL | Status.R_FAILS:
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
