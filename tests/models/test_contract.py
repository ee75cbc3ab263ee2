"""No model escapes the contract."""

import importlib
from pathlib import Path

from rstyle.models.core import Fit
from tests.models.contract import ModelContract, sample_data

TESTS = Path(__file__).resolve().parents[1]


def descendants(base):
    return {each for child in base.__subclasses__() for each in (child, *descendants(child))}


def test_every_class_of_fit_is_enrolled():
    for path in TESTS.rglob("test_*.py"):
        if "contract.ModelContract" in path.read_text(encoding="utf-8"):
            importlib.import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))
    enrolled = set()
    for contract in descendants(ModelContract):
        if contract.__name__.startswith("Test"):
            enrolled |= {*type(contract().fit(sample_data())).__mro__, *contract.derived}
    ours = {each for each in descendants(Fit) if each.__module__.startswith("rstyle.")}
    assert sorted(each.__name__ for each in ours - enrolled) == []
