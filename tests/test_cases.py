"""Every recorded case prints what R printed."""

import pytest
from threadpoolctl import threadpool_info

from tests.harness.cases import CASES, read_cases
from tests.harness.replay import faults

HAS_RECORDED_BLAS = any(each.get("architecture") == "Haswell" for each in threadpool_info())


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
    if case.title.startswith("last bit") and not HAS_RECORDED_BLAS:
        pytest.skip("the last bit depends on BLAS, and was recorded with OpenBLAS for Haswell")
    if found := faults(case):
        pytest.fail("\n\n".join(found), pytrace=False)
