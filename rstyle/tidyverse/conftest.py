"""The examples in this folder's docstrings run after `from rstyle.tidyverse import *`."""

import pytest

from rstyle import tidyverse


@pytest.fixture(autouse=True)
def _star_import_of_tidyverse(doctest_namespace: dict, monkeypatch: pytest.MonkeyPatch) -> None:
    for name in tidyverse.__all__:
        monkeypatch.setitem(doctest_namespace, name, getattr(tidyverse, name))
