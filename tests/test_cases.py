"""Every recorded case prints what R printed."""

import pytest

from tests.harness.cases import CASES, read_cases
from tests.harness.replay import faults


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{path.stem}.txt: {case.title}")
        for path in sorted(CASES.glob("*.txt"))
        for case in read_cases(path)
        if any(step.python for step in case.steps)
    ],
)
def test_case(case):
    if found := faults(case):
        pytest.fail("\n\n".join(found), pytrace=False)
