"""Fixed widths, Stata's files and whole workspaces."""

import numpy as np
import pandas as pd
import pytest

import rstyle as R


@pytest.mark.parametrize("version", [114, 118])
def test_stata_columns_get_the_classes_that_r_gives_them(tmp_path, version):
    columns = {
        "a_b": np.int8([1, 2, 3]),
        "text": ["x", "", "z"],
        "level": pd.Categorical(["lo", None, "hi"], ["lo", "mid", "hi"]),
        "partly": np.int16([1, 2, 9]),
        "day": pd.to_datetime(["2020-01-02", "2021-03-04", None]),
    }
    path, options = tmp_path / "d.dta", {"write_index": False, "version": version}
    pd.DataFrame(columns).to_stata(
        path, convert_dates={"day": "td"}, value_labels={"partly": {1: "one"}}, **options
    )
    d = R.read_dta(path, convert_underscore=True)
    assert list(R.sapply(d, R.class_)) == ["integer", "character", "factor", "integer", "Date"]
    assert list(R.levels(d.level)) == ["lo", "mid", "hi"]
    assert R.capture_output(lambda: R.print_(d.r[2:3, R.c("a.b", "level", "day")])).tolist() == [
        "  a.b level        day",
        "2   2  <NA> 2021-03-04",
        "3   3    hi       <NA>",
    ]


def test_a_workspace_is_saved_without_its_fits(tmp_path):
    script = {"path": str(tmp_path / "all.RData")}
    with pytest.warns(R.RWarning, match="not saved: fit$"):
        exec("from rstyle import *; fit = lm(data('cars')); n = 3; save_image(path)", script)
    assert R.load(script["path"]).keys() == [".Random.seed", "path", "n"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (R.read_dta, "not a Stata file"),
        (lambda path: R.read_fwf(path, [-2]), "at least one of them positive"),
        (lambda path: R.read_fwf(path, [3, 1]), "give as 'sep'"),
        (lambda path: R.file_choose(), "write the file's path"),
    ],
)
def test_bad_input(tmp_path, call, message):
    (path := tmp_path / "notes.txt").write_text("1\t23\n")
    with pytest.raises(R.RError, match=message):
        call(path)
