"""Which row labels merely number the rows, and which are their names."""

import pandas as pd
import polars as pl
import pytest

import rstyle as R
from rstyle.tidyverse import as_tibble

COLUMNS = {"x": [1.0, 2.0, 4.0], "y": [2.0, 3.0, 9.0]}


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, as_tibble])
@pytest.mark.parametrize("keep_all", [R.na_omit, R.unique, R.subset])
def test_only_a_frame_of_Rs_gets_row_names_by_keeping_every_row(make, keep_all):
    kept = keep_all(make(COLUMNS))
    assert R.rownames(R.as_matrix(kept)) is None
    assert list(R.rownames(R.rbind(kept, kept))) == list("123456")
    assert R.rownames(R.as_matrix(keep_all(R.data_frame(COLUMNS)))) is not None


@pytest.mark.parametrize(
    "source",
    [
        pl.DataFrame(COLUMNS),
        R.list_(R.data_frame(COLUMNS)),
        R.fitted(R.lm("y ~ x", pd.DataFrame(COLUMNS))),
    ],
    ids=["polars", "a list of frames", "a fit to pandas"],
)
def test_numbered_rows_give_a_new_frame_no_row_names(source):
    assert R.rownames(R.as_matrix(R.data_frame(source, z=1))) is None


@pytest.mark.parametrize(("make", "first"), [(R.data_frame, 1), (pd.DataFrame, 0)])
def test_added_rows_continue_the_numbers(make, first):
    frame = R.as_data_frame(make(COLUMNS))
    for row in (4, 5):
        frame.r[row, :] = 0
    assert frame.index.tolist() == list(range(first, first + 5))


def test_a_frame_without_columns_can_be_subset():
    assert R.subset(R.data_frame()).shape == (0, 0)


def test_a_transformed_frame_forgets_its_omitted_rows():
    complete = R.na_omit(R.data("airquality"))
    assert R.attr(complete, "na.action") is not None
    assert R.attr(R.transform(complete, Ozone=1), "na.action") is None
