"""The harness notices differences, and its files survive being rewritten."""

import pytest

from tests.harness.cases import Case, Step, read_cases, write_cases
from tests.harness.record import find_rscript, record
from tests.harness.replay import faults


@pytest.mark.parametrize(
    "step",
    [
        Step(python="1.5", output=["[1] 2"]),
        Step(python="1.5", output=["NULL"]),
        Step(python="x = 1", signals=["!error"]),
        Step(python="x = 1", signals=["!warning"]),
        Step(python="1 / 0", signals=["!error"]),
        Step(python="warning('odd')"),
    ],
    ids=str,
)
def test_a_difference_is_a_fault(step):
    assert faults(Case("case", [step]))


@pytest.mark.skipif(find_rscript() is None, reason="needs R")
def test_recording_keeps_output_and_signals(tmp_path):
    steps = [Step("x <- c(4,\n-1)", "x = c(4,\n-1)"), Step("sqrt(x)", "sqrt(x)")]
    write_cases(tmp_path / "cases.txt", [case := Case("case", steps)], record([case]))
    reread = read_cases(tmp_path / "cases.txt")[-1]
    assert reread.steps[1].signals == ["!warning: NaNs produced"]
    assert str(reread) == str(case) and not faults(reread)
