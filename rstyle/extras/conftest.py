"""The examples in this folder's docstrings run after `from rstyle.extras import *`."""

import pytest

from rstyle import extras


@pytest.fixture(autouse=True)
def _star_import_of_extras(doctest_namespace: dict, monkeypatch: pytest.MonkeyPatch) -> None:
    for name in extras.__all__:
        monkeypatch.setitem(doctest_namespace, name, getattr(extras, name))
