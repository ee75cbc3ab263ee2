"""The public functions say what they take and what they return."""

import inspect
from typing import Any

import rstyle

PUBLIC = [getattr(rstyle, name) for name in rstyle.__all__]
SIGNATURES = [inspect.signature(value) for value in PUBLIC if inspect.isfunction(value)]


def share_untyped(annotations):
    return sum(each in (Any, "Any", inspect.Signature.empty) for each in annotations) / len(
        annotations
    )


def test_few_parameters_are_any():
    parameters = [each for signature in SIGNATURES for each in signature.parameters.values()]
    assert share_untyped([each.annotation for each in parameters]) < 0.15


def test_few_results_are_any():
    assert share_untyped([signature.return_annotation for signature in SIGNATURES]) < 0.15
