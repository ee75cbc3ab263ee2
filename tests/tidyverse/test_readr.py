"""A long file is read in blocks, which must give what a short one's cell-by-cell reading gives."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, class_, identical
from rstyle.files import columns, streams
from rstyle.tidyverse import read_csv
from rstyle.tidyverse.readr import column_types
from tests.files.test_read_table import peak_bytes

KINDS = [
    ["2024-01-31", "2024/02/01", "NA", ""],
    ["2024-01-31", "2024-01-31 10:30:00", "2024-01-31T10:30Z", '" NA "'],
    ["2024-01-31", "2024-02-31"],
    ["apple", '" pear "', '" "', "007", "NA"],
    ["1", "-2", "NA", "1.5", "3000000000"],
    ["007", "12", '"1,200"'],
    ["T", "false", "True", "NA"],
]


@st.composite
def runs_of_cells(draw):
    cells = draw(st.sampled_from(KINDS)) + draw(st.sampled_from([[], *KINDS]))
    run = st.tuples(st.sampled_from(cells), st.sampled_from([1, 25]))
    return draw(st.lists(run, min_size=1, max_size=5))


@settings(max_examples=150)
@given(runs_of_cells(), st.booleans())
def test_blocks_give_the_types_and_values_of_the_whole_column(runs, trim_ws):
    text = "x,n\n" + "".join(f"{cell},1\n" * times for cell, times in runs)
    whole = read_csv(text, trim_ws=trim_ws, show_col_types=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "FEW_ROWS", 0)
        patch.setattr(columns, "_MANY_ROWS", 0)
        patch.setattr(column_types, "_BLOCK_ROWS", 10)
        in_blocks = read_csv(text, trim_ws=trim_ws, show_col_types=False)
    assert list(class_(in_blocks.x)) == list(class_(whole.x))
    assert identical(in_blocks.x, whole.x)


def test_repeated_names_lose_no_column():
    with pytest.raises(RError, match="2 columns are named 'x'"):
        read_csv("x,x\n1,2", name_repair="minimal")


def test_a_column_of_times_takes_under_four_times_the_file(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_CHARACTERS", 2**14)
    monkeypatch.setattr(column_types, "_BLOCK_ROWS", 500)
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(20_000, 2)).round(6))
    table["time"] = pd.date_range("2020", periods=20_000, freq="s")
    table.to_csv("big.csv", index=False)
    peak = peak_bytes(lambda: read_csv("big.csv", show_col_types=False))
    assert peak < 4 * Path("big.csv").stat().st_size
