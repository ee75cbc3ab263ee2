"""What the recorded cases cannot show: Python's own inputs, refusals, and laws of the verbs."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import RError, RWarning, character, data, predict, set_seed
from rstyle import tidyverse as tv

LIMIT = 2

values = st.one_of(st.just(np.nan), st.integers(-5, 5).map(lambda x: x / 10))
frames = st.lists(
    st.tuples(st.sampled_from(["a", "B", None]), values), min_size=1, max_size=12
).map(lambda rows: pd.DataFrame(rows, columns=["g", "x"]))


@pytest.fixture
def d():
    return pd.DataFrame({"g": ["b", "a", "b"], "x": [1.0, 2.0, 3.0], "dose mg": [5, 6, 7]})


def test_the_main_import_leaves_the_tidyverse_out():
    code = "import sys, rstyle; sys.exit('rstyle.tidyverse' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_pipe_sees_local_and_global_variables(d):
    obj = 0  # pandas' pipe has a variable of this name.
    assert len(d.pipe(tv.filter_, "x > obj", "x <= LIMIT")) == 2 + obj


def test_a_name_is_data_and_a_function_takes_columns(d):
    assert list(tv.pull(d, "dose mg")) == [5, 6, 7]
    centred = tv.mutate(d, z=lambda x: x - x.mean(), _by="g")
    assert list(centred.z) == [-1, 0, 1]
    assert list(tv.arrange(d, tv.desc("dose mg")).x) == [3, 2, 1]


@pytest.mark.parametrize(
    "verb",
    [
        lambda d: tv.mutate(d, x="x * 2", g=None),
        lambda d: tv.group_by(d, x="x > 1"),
        lambda d: tv.add_count(d, "g"),
        lambda d: tv.select(d, "x"),
        tv.as_tibble,
        tv.ungroup,
        tv.rowid_to_column,
    ],
)
def test_neither_a_verb_nor_a_write_to_its_result_changes_the_input(d, verb):
    before = d.copy()
    result = verb(d)
    result.iloc[0, -1] = result.iloc[1, -1]
    pd.testing.assert_frame_equal(d, before)


def test_an_index_with_a_name_is_not_lost(d):
    labelled = d.set_index("dose mg")
    assert list(tv.filter_(labelled, "x > 1").index) == [6, 7]
    assert list(tv.group_by(labelled, "g").columns) == ["dose mg", "g", "x"]
    assert "mean" in repr(tv.as_tibble(d).describe())


def test_a_list_of_names_stands_for_those_columns(d):
    assert list(tv.group_vars(tv.group_by(d, ["g", "x"]))) == ["g", "x"]
    assert list(tv.arrange(d, ["g", "x", "dose mg"]).x) == [2, 1, 3]


def test_a_grouped_summary_keeps_the_units_of_time(d):
    timed = tv.mutate(d, wait=rstyle.as_difftime([1, 2, 3], units="mins"))
    assert "4 mins" in repr(tv.summarise(timed, total="sum(wait)", _by="g"))


def test_equal_values_are_their_own_mean():
    constant = pd.DataFrame({"g": [1, 1, 1, 2], "x": [0.1, 0.1, 0.1, 0.7]})
    assert len(tv.filter_(constant, "x == mean(x)", _by="g")) == 4


def test_a_function_of_the_users_hides_the_fast_summary(d):
    def mean(x):
        return -1.0

    assert list(tv.summarise(d, m="mean(x)", _by="g").m) == [mean(0)] * 2


@given(frames, st.sampled_from(["mean", "sum", "sd", "var", "median"]), st.booleans())
def test_all_groups_at_once_agree_with_each_in_turn(frame, name, na_rm):
    call = f"{name}(x, na.rm = {str(na_rm).upper()})"
    both = tv.summarise(frame, fast=call, slow=f"identity({call})", _by="g")
    np.testing.assert_allclose(both.fast.to_numpy(float), both.slow.to_numpy(float), atol=1e-14)


@given(frames, frames)
def test_semi_and_anti_joins_share_out_the_rows(left, right):
    kept, dropped = (join(left, right, by="x") for join in (tv.semi_join, tv.anti_join))
    assert len(kept) + len(dropped) == len(left)
    inner, outer = (
        join(left, right, by="x", relationship="many-to-many")
        for join in (tv.inner_join, tv.left_join)
    )
    assert len(outer) == len(inner) + len(dropped)


@given(frames)
def test_widening_undoes_lengthening(frame):
    wide = tv.as_tibble(tv.transmute(frame, "x", id="row_number()", y="-x"))
    back = tv.pivot_wider(tv.pivot_longer(wide, "-id"))
    pd.testing.assert_frame_equal(back[list(wide)].to_pandas(), wide.to_pandas())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: tv.filter_(d, "x = 1"), "write =="),
        (lambda d: tv.filter_(d, "x"), "TRUE or FALSE"),
        (lambda d: tv.select(d, "xx"), "'xx' does not exist"),
        (lambda d: tv.group_by(d, "LIMIT"), "does not exist"),
        (lambda d: tv.select(d, 0), "0"),
        (lambda d: tv.slice_(d, range(2)), "from 1"),
        (lambda d: tv.mutate(d, z="c(1, 2)"), "3 values or 1"),
        (lambda d: tv.mutate(d, z="!!x"), "no !!"),
        (lambda d: tv.group_by(d, "g", _drop=False), "unknown argument"),
        (lambda d: tv.summarise(d, z="range(x)"), "reframe"),
        (lambda d: tv.mutate(d, z="if_else(x > 1, 'a', 0)"), "cannot combine"),
        (lambda d: tv.pivot_longer(d, "g:x"), "cannot combine"),
        (lambda d: tv.pivot_wider(d[["g", "x"]], names_from="g", values_from="x"), "several rows"),
        (lambda d: tv.rename(d, g="x"), "distinct"),
        (lambda d: tv.left_join(d, d, "g", relationship="many-to-one"), "at most one"),
        (lambda d: tv.summarise(d, k=tv.n()), "in quotes"),
    ],
)
def test_bad_input_is_refused(d, call, message):
    with pytest.raises(RError, match=message):
        call(d)


@pytest.mark.parametrize(
    ("model", "formula"),
    [
        *((name, "mpg ~ wt + hp") for name in ("lm", "glm", "rpart", "tree", "svm", "loess")),
        *((name, "factor(am) ~ wt + hp") for name in ("lda", "naiveBayes", "randomForest")),
    ],
)
def test_a_model_takes_a_tibble(model, formula):
    plain = tv.remove_rownames(data("mtcars"))
    answers = []
    for frame in (plain, tv.group_by(plain, "cyl")):
        set_seed(1)
        answers.append(repr(predict(getattr(rstyle, model)(formula, data=frame), frame)))
    assert answers[0] == answers[1]


def test_a_long_file_is_typed_as_a_short_one_is():
    rows = "1,007,9007199254740993,2024-01-05,\n"
    for copies in (1, 1500):
        table = tv.read_csv("a,b,c,d,e\n" + rows * copies, show_col_types=False)
        assert repr(table).split("\n")[2].split() == ["<dbl>", "<chr>", "<chr>", "<date>", "<lgl>"]


def test_a_cell_that_does_not_fit_its_declared_type_warns():
    with pytest.warns(RWarning, match="'a'.*'x'"):
        assert tv.read_csv("a\n1\nx\n", col_types="d").a.isna().tolist() == [False, True]


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=5))
def test_numbers_survive_a_file(tmp_path_factory, numbers):
    path = tmp_path_factory.getbasetemp() / "numbers.csv"
    tv.write_csv({"x": numbers, "note": 'a "b", c'}, path)
    back = tv.read_csv(path, col_types="dc")
    assert (list(back.x), back.note.iloc[0]) == (numbers, 'a "b", c')
    assert repr(back)


def test_a_months_name_is_never_read_as_a_day():
    with pytest.warns(RWarning, match="1 failed"):
        assert str(tv.mdy("5 Jan 2024")) == "[1] NA"


def test_no_texts_give_no_results():
    assert len(tv.str_detect(character(0), "a")) == len(tv.str_sub(character(0), 1, 2)) == 0


def test_a_list_column_survives_pandas_own_methods():
    nested = tv.nest(data("mtcars"), _by="cyl").sort_values("cyl").iloc[1:].copy()
    assert list(map(len, nested["data"])) == [7, 14]
    assert "<tibble [7 × 10]>" in repr(tv.as_tibble(pd.concat([nested, nested])))


@pytest.mark.parametrize("source", [str, io.StringIO, lambda text: io.BytesIO(text.encode())])
def test_guessing_a_delimiter_loses_no_rows_and_passes_over_comments(source):
    text = '# one, two, three\n"a,b,c";d\n' + '"x";2\n' * 6
    table = tv.read_delim(source(text), comment="#", show_col_types=False)
    assert (list(table.columns), len(table)) == (["a,b,c", "d"], 6)


def test_declared_times_may_lack_separators():
    times = tv.read_csv("t\n20240105T103000\n20240106", col_types="T").t
    assert list(rstyle.format_(times)) == ["2024-01-05 10:30:00", "2024-01-06 00:00:00"]


def test_a_plain_number_is_the_day_of_the_week_itself():
    assert list(tv.wday([3, 7], label=True)) == ["Tue", "Sat"]
    with pytest.raises(RError, match="from 1 to 7"):
        tv.wday(8)


def test_a_word_before_the_first_is_missing():
    assert rstyle.is_na(tv.word(["a b", "a"], -2)).tolist() == [False, True]
