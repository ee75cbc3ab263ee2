"""Whole numbers with gaps, long identifiers, and one number with a name."""

import csv
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import rstyle as R

IDS = [2**60 + 1, 2**60 + 2, 2**60 + 3]


def test_integers_with_gaps_are_floats_to_pandas_and_integers_to_r():
    air = R.data("airquality")
    assert air.Ozone.dtype == np.float64
    assert air.Ozone.fillna(air.Ozone.mean()).sum() == pytest.approx(6445.784, abs=1e-3)
    moved = air.sort_values("Wind").rename(columns=str.lower)
    for kept in (air.Ozone, moved.ozone, air.r[1:4, :].Ozone, R.na_omit(air).Ozone, -air.Ozone):
        assert R.class_(kept) == "integer"
    for changed in (air.Ozone * 2, R.as_numeric(air.Ozone), air.Ozone.div(7)):
        assert R.class_(R.data_frame(x=changed).x) == "numeric"


@pytest.mark.parametrize("gap", [[], [None]])
def test_long_identifiers_stay_exact(gap):
    d = R.data_frame(id=IDS + gap)
    assert list(R.which(d.id == IDS[1])) == list(R.match(IDS[1], d.id)) == [2]
    assert list(R.names(R.table(d.id))) == list(R.as_character(d.id))[:3] == list(map(str, IDS))
    assert R.length(R.unique(d.id)) == len(d)
    assert list(R.sort(d.id, decreasing=True)) == IDS[::-1]
    assert list(d.id % 4)[:3] == list(d.id - 2**60)[:3] == [1, 2, 3]
    assert R.rbind(d, R.data_frame(id=5), R.data_frame(id=R.NA)).id.dropna().tolist() == [*IDS, 5]
    joined = R.merge(R.data_frame(id=[IDS[2], 7], u=[1, 2]), d, all=True)
    assert joined.id.dropna().tolist() == [7, *IDS]
    d.r[1, "id"] = R.NA
    d.id.r[2] = IDS[0]
    assert d.id.dropna().tolist() == [IDS[0], IDS[2]]
    assert str(IDS[2]) in str(d)


def test_long_identifiers_survive_c_and_as_integer():
    assert list(R.c(*IDS)) == list(R.as_integer(list(map(str, IDS)))) == IDS
    x = R.numeric(2)
    x.r[1] = IDS[0]
    assert x[0] == IDS[0]


def test_a_named_number_is_a_float_to_python():
    slope = R.c(a=1.5, b=2).r["a"]
    csv.writer(written := io.StringIO()).writerow([slope])
    assert (json.dumps(slope), f"{slope}", written.getvalue().strip()) == ("1.5",) * 3
    assert pd.DataFrame([{"b": slope}]).b.dtype == np.float64
    assert f"{R.table(['a', 'a']).r['a']:d}" == "2"


def test_a_named_number_keeps_its_name_in_r():
    slope = R.c(a=1.5, b=2).r["a"]
    for result in (2.0 * slope, R.round_(slope * 2), R.c(slope) * 2, R.sqrt(slope * 6)):
        assert repr(result) == repr(R.c(a=3))
    assert repr(pickle.loads(pickle.dumps(slope))) == repr(slope)
    assert list(slope * R.c(1, 2)) == list(slope * np.array([1, 2])) == [1.5, 3]


def test_an_int_too_large_for_a_double_is_infinite():
    assert R.c(10**400).tolist() == [float("inf")]
