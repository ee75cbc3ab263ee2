"""In the manual's tables, the rstyle and pandas spellings agree, and the porter knows the R."""

import doctest
import re
from pathlib import Path

import pandas as pd
import pytest

from rstyle import tidyverse
from rstyle.porter.script import translate
from tests.harness.replay import public_names

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "tidyverse.md").read_text(encoding="utf-8")
SECTION = PAGE.partition("## Each verb, three ways")[2].partition("\n## ")[0]
ROWS = re.findall(r"(?m)^\| `(.*)` \| `(.*)` \| `(.*)` \|$", SECTION)


def cells(result):
    table = pd.DataFrame(result if result.ndim == 2 else {"x": list(result)}).astype(object)
    return list(table.columns), table.where(table.notna(), None).to_numpy().tolist()


@pytest.mark.parametrize(("in_r", "ours", "in_pandas"), ROWS, ids=[row[0] for row in ROWS])
def test_the_three_spellings_agree(in_r, ours, in_pandas):
    names = public_names() | {name: getattr(tidyverse, name) for name in tidyverse.__all__}
    for example in doctest.DocTestParser().get_examples(SECTION.split("```")[1]):
        exec(example.source, names)
    wanted = cells(eval(in_pandas, names))
    port = translate(f"library(tidyverse)\nd <- e <- wide <- dates <- cars\nresult <- {in_r}")
    exec(port.pieces[-1].code, names)
    for found in map(cells, (eval(ours, names), names["result"])):
        if "sample" in ours:
            assert (found[0], len(found[1])) == (wanted[0], len(wanted[1]))
        else:
            assert found == wanted
