"""Ports the R side of a recorded case, runs it, and compares it with what R printed."""

import difflib

from rstyle.porter.checking.running import run_in_python
from rstyle.porter.script import translate
from tests.harness.replay import _tidy, reset_session

RECORDING_SEED = 99


def faults(case):
    """Each step whose port does not do what R did, with a description."""
    steps = [step for step in case.steps if step.r]
    port = translate("\n".join(step.r for step in steps))
    reset_session()
    pieces = [piece for piece in port.pieces if piece.node is not None]
    ran = list(zip(pieces, run_in_python(port, RECORDING_SEED)))
    found, first = [], 1
    for step in steps:
        lines = range(first, first + step.r.count("\n") + 1)
        first = lines.stop
        own = [(piece, outcome) for piece, outcome in ran if piece.line in lines]
        if fault := _fault(step, [outcome for _, outcome in own], "exact call" in case.title):
            code = "\n".join(piece.code for piece, _ in own)
            found.append((step, f"R> {step.r}\n>>> {code}\n{fault}"))
    return found


def _fault(step, outcomes, exact_call):
    error = "".join(outcome.error for outcome in outcomes)
    if step.expects("error", "refused"):
        return "" if error else "raised nothing"
    want = _tidy("\n".join(step.output), exact_call)
    got = _tidy("".join(outcome.output for outcome in outcomes), exact_call)
    return error or "\n".join(list(difflib.unified_diff(want, got, lineterm="", n=0))[2:12])
