"""The R side of recorded cases, ported and run, prints what R printed."""

import pytest

from tests.harness.cases import CASES, read_cases
from tests.porter.replay import faults

# The first seven have no Python side: they are here for what scripts do.
TOPICS = [
    "porting",
    "porting_scripts",
    "caret_selection",
    "factoextra",
    "descriptives",
    "extras",
    "nlme",
    "base",
    "course",
    "discriminant",
    "errors",
    "formula",
    "glm",
    "other_packages",
    "kmeans",
    "knn",
    "lm",
    "pitfalls",
    "random",
    "rpart",
    "table",
]


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{topic}.txt: {case.title}")
        for topic in TOPICS
        for case in read_cases(CASES / f"{topic}.txt")
        if any(step.r for step in case.steps)
    ],
)
def test_ported_case(case):
    if found := faults(case):
        pytest.fail("\n\n".join(description for _, description in found), pytrace=False)
