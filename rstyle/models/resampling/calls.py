"""Calls as R's formula methods record them."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle.models.core import Call


def as_formula_method(call: Call, last: Sequence[str]) -> Call:
    """The formula and data, then R's dots in the order written, then the arguments named `last`."""
    order = [*(name for name in call.origin.values if name not in last), *last]
    arguments = {name: call.arguments[name] for name in order if name in call.arguments}
    return replace(call, arguments=arguments)
