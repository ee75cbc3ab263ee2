"""Dates and times between R and pandas. tests/cases/dates.txt has R's own printouts."""

import datetime
import pickle

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R

UTC = pd.Series(pd.date_range("2024-11-03 03:00", periods=6, freq="h", tz="UTC"))
EAST = UTC.dt.tz_convert("America/New_York")
FORMATS = ["%Y%m%d %H%M%S", "%d %b %Y, %I:%M:%S %p", "%A %j/%Y %T", "%FT%H:%M:%OS%z"]


@given(
    st.datetimes(datetime.datetime(1900, 1, 1), datetime.datetime(2200, 1, 1)),
    st.sampled_from(FORMATS),
)
def test_a_time_is_read_as_it_is_written(moment, format):
    time = R.as_POSIXct(moment.replace(microsecond=0, tzinfo=datetime.UTC))
    assert R.strptime(R.strftime(time, format), format, tz="UTC") == time


def test_each_text_takes_the_format_that_fits_it():
    texts = ["2021-03-13", "2021-03-13T08:30:00", "2021-03-13 14:00:00+05:30", "2021/03/13 08:30"]
    assert list(R.format_(R.as_POSIXct(texts, tz="UTC"), "%H:%M")) == ["00:00", *["08:30"] * 3]


def test_a_day_first_date_is_not_guessed_to_be_in_the_year_25():
    with pytest.raises(R.RError, match="format="):
        R.as_Date("25/12/2024")


def test_an_unknown_zone_is_refused():
    with pytest.raises(R.RError, match="Mars/Olympus"):
        R.as_POSIXct("2021-03-13", tz="Mars/Olympus")


def test_an_instant_is_the_same_in_every_zone():
    assert R.length(R.unique(EAST)) == 6
    assert list(R.match(EAST, UTC)) == [1, 2, 3, 4, 5, 6]
    joined = R.merge(R.data_frame(t=UTC, a=range(6)), R.data_frame(t=EAST, b=range(6)))
    assert joined.a.tolist() == joined.b.tolist() == list(range(6))
    fit = R.lm("y ~ t", R.data_frame(t=UTC, y=range(6)))
    assert R.coef(fit)["t"] == pytest.approx(1 / 3600)
    assert list(R.predict(fit, R.data_frame(t=EAST))) == pytest.approx(range(6), abs=1e-6)


def test_a_frame_keeps_the_zone_and_the_fraction():
    times = EAST + pd.Timedelta(microseconds=250)
    d = pickle.loads(pickle.dumps(R.data_frame(t=R.rev(R.c(times)))))
    assert str(d.t.dt.tz) == "America/New_York"
    assert R.rbind(d, d).r[6:1, "t"].tolist() == times.tolist()


def test_times_without_a_zone_do_not_meet_those_with_one():
    naive = UTC.dt.tz_localize(None)
    with pytest.raises(R.RError, match="without a zone"):
        R.merge(R.data_frame(t=naive), R.data_frame(t=EAST))
    with pytest.raises(R.RError, match="time zone"):
        R.predict(R.lm("y ~ t", R.data_frame(t=naive, y=range(6))), R.data_frame(t=EAST))
    assert R.as_POSIXct(naive, tz="UTC").to_pandas().tolist() == UTC.tolist()


@pytest.mark.parametrize("term", ["t", "poly(t, 1)"])
def test_a_time_at_midnight_predicts_as_a_time(term):
    d = pd.DataFrame({"t": pd.date_range("2024-01-01", periods=4, freq="12h"), "y": [0, 1, 2, 3]})
    assert R.predict(R.lm(f"y ~ {term}", d), d.iloc[[2]])[0] == pytest.approx(2)


def test_differences_predict_in_the_units_of_the_fit():
    fit = R.lm("y ~ w", R.data_frame(w=R.as_difftime([30, 60, 90], units="mins"), y=[1, 2, 3]))
    assert R.predict(fit, R.data_frame(w=R.as_difftime(2, units="hours")))[0] == pytest.approx(4)


def test_differences_are_pandas_timedeltas_that_remember_their_units():
    d = R.data_frame(start=UTC, end=EAST + pd.Timedelta(minutes=7))
    d["wait"] = d.end - d.start
    assert d.wait.dt.total_seconds().tolist() == [420] * 6
    renamed = R.set_names(d, ["a", "b", "w"])
    for wait in (d.wait, d.sort_values("end").wait, d.r[2:3, "wait"], renamed.w):
        assert (R.units(wait), R.as_numeric(wait)[0]) == ("mins", 7)
    assert list(d.wait / R.as_difftime(14, units="mins")) == [0.5] * 6


def test_hours_added_to_a_date_are_not_rounded_away():
    later = R.as_Date("2024-01-01") + pd.Timedelta(hours=5)
    assert str(later) == '[1] "2024-01-01 05:00:00"'


def test_text_that_r_and_pandas_put_in_different_zones_is_refused():
    d = R.data_frame(t=UTC.dt.tz_convert("Pacific/Kiritimati"))
    with pytest.raises(R.RError, match="as_POSIXct"):
        [d.t > f"2024-11-{day:02} {hour}:00" for day in (2, 3) for hour in range(24)]


def test_quantiles_of_dates_need_no_other_type():
    assert R.quantile(R.as_Date("2024-01-01") + R.c(0, 10), 0.3) == "2024-01-04"
